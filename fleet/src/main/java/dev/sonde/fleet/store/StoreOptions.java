package dev.sonde.fleet.store;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a data folder is kept.
 *
 * @param retention null keeps everything
 * @param memoryBytes for DuckDB, outside the Java heap
 * @param trino null for queries in DuckDB
 */
public record StoreOptions(
        Path data,
        @Nullable Duration retention,
        Duration queryLimit,
        long memoryBytes,
        @Nullable Cluster trino,
        Clock clock) {
    public static final Duration QUERY_LIMIT = Duration.ofMinutes(1);
    public static final long MEMORY_BYTES = 1_000_000_000;
    private static final Duration LONGEST_QUERY = Duration.ofMinutes(4);

    /** The location is the data folder as Trino's nodes see it, or null if it has the same path there. */
    public record Cluster(String jdbcUrl, @Nullable String location) {}

    public StoreOptions {
        if (queryLimit.toSeconds() < 1 || queryLimit.compareTo(LONGEST_QUERY) > 0) {
            throw new InputException(Setting.QUERY_LIMIT + " must be between 1s and 4m.");
        }
        if (retention != null && retention.toSeconds() < 1) {
            throw new InputException(Setting.RETENTION + " must be at least 1s. Leave it out to keep everything.");
        }
        if (memoryBytes < 200_000_000) {
            throw new InputException(Setting.MEMORY_MB + " must be at least 200.");
        }
    }

    public static StoreOptions of(Path data) {
        return new StoreOptions(data, null, QUERY_LIMIT, MEMORY_BYTES, null, Clock.systemUTC());
    }

    /** How long replaced files stay: longer than any collector's query may take. */
    Duration grace() {
        return LONGEST_QUERY.plusMinutes(1);
    }
}
