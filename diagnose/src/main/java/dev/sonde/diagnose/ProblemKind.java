package dev.sonde.diagnose;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sonde.common.InputException;
import dev.sonde.common.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The kinds of problem. */
public enum ProblemKind {
    N_PLUS_ONE,
    REPEATED_CALL,
    SLOW_QUERY,
    SLOW_CALL,
    POOL_EXHAUSTED,
    LOCK_CONTENTION,
    BLOCKED_EVENT_LOOP,
    GC_PRESSURE,
    EXCEPTIONS,
    CPU_STARVED,
    WARM_UP,
    LEAK,
    HOT_METHOD,
    PATTERN,
    TAIL,
    SLOW_STRETCH;

    /** Its name in JSON, flags and files. */
    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Takes any letter case, underscores for hyphens, and "n+1". The error begins with {@code where}. */
    public static ProblemKind parse(String typed, String where) {
        String plain = typed.strip().toLowerCase(Locale.ROOT).replace('_', '-').replace("n+1", N_PLUS_ONE.word());
        List<String> words = Arrays.stream(values()).map(ProblemKind::word).toList();
        if (!words.contains(plain)) {
            throw new InputException(where + ": '" + typed + "' is no kind of problem."
                    + Spelling.suggestion(plain, words) + " The kinds are " + String.join(", ", words) + ".");
        }
        return values()[words.indexOf(plain)];
    }

    /** Whether it counts however little time it takes. */
    boolean isLoop() {
        return this == N_PLUS_ONE || this == REPEATED_CALL;
    }
}
