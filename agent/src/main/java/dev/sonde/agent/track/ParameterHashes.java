package dev.sonde.agent.track;

import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what one execution's statements are given, to tell whether two calls were alike. It keeps neither a statement
 * nor a value, and the hashes never leave the JVM. For one thread at a time.
 */
final class ParameterHashes {
    /** In place of a hash, where some parameter was not seen or cannot be compared. */
    static final long UNKNOWN = 0;

    /** In place of a hash, for the execution of a batch. */
    static final long BATCH = 1;

    /** Statements that are never closed would pile up. Forgetting them makes one call's parameters unknown. */
    private static final int MOST_STATEMENTS = 64;

    private static final int MOST_BYTES_HASHED = 4096;

    private static final class Given {
        long text;
        long values;
        boolean hasValues;
        boolean incomparable;
        boolean batched;

        /** A statement keeps its parameters from one execution to the next. */
        long last = UNKNOWN;
    }

    /** By the statement's identity hash. */
    private final Map<Integer, Given> statements = new HashMap<>();

    static long ofText(String text) {
        return distinctFromMarks(mix(text.length(), text.hashCode()));
    }

    private static long mix(long hash, long value) {
        return (Long.rotateLeft(hash, 29) ^ value) * 0x9E3779B97F4A7C15L + 1;
    }

    private static long distinctFromMarks(long hash) {
        return hash | 2;
    }

    private Given of(Object statement) {
        Integer key = System.identityHashCode(statement);
        Given given = statements.get(key);
        if (given == null) {
            if (statements.size() == MOST_STATEMENTS) {
                statements.clear();
            }
            given = new Given();
            statements.put(key, given);
        }
        return given;
    }

    void prepare(Object statement, String sql) {
        Given given = of(statement);
        given.text = ofText(sql);
        given.last = sql.indexOf('?') < 0 ? given.text : UNKNOWN;
    }

    /** The parameter is the value or, if that is null, the number. */
    void bind(Object statement, @Nullable Object value, int number) {
        Given given = of(statement);
        given.hasValues = true;
        if (value == null) {
            given.values = mix(given.values, number);
        } else if (value instanceof byte[] bytes && bytes.length <= MOST_BYTES_HASHED) {
            given.values = mix(given.values, Arrays.hashCode(bytes));
        } else if (isPlainValue(value)) {
            given.values = mix(given.values, value.hashCode());
        } else {
            given.incomparable = true;
        }
    }

    /** Whether its hash tells its content, and runs none of the host's code. */
    private static boolean isPlainValue(Object value) {
        return value instanceof Enum<?>
                || (value.getClass().getName().startsWith("java.")
                        && (value instanceof String
                                || value instanceof Number
                                || value instanceof Boolean
                                || value instanceof Character
                                || value instanceof UUID
                                || value instanceof Date
                                || value instanceof Temporal));
    }

    void addToBatch(Object statement) {
        of(statement).batched = true;
    }

    void close(Object statement) {
        statements.remove(System.identityHashCode(statement));
    }

    /** The hash of the call that the statement makes now. The SQL is null if it was given earlier. */
    long execute(Object statement, @Nullable String sql) {
        if (sql != null) {
            return ofText(sql);
        }
        Given given = of(statement);
        if (given.hasValues) {
            given.last = given.incomparable ? UNKNOWN : distinctFromMarks(mix(given.text, given.values));
        }
        boolean batched = given.batched;
        given.values = 0;
        given.hasValues = false;
        given.incomparable = false;
        given.batched = false;
        return batched ? BATCH : given.last;
    }
}
