package dev.sonde.fleet.store;

import java.util.Locale;

/** The tables of a segment. Each begins with the column {@code segment}. */
public enum SegmentTable {
    UPLOADS("upload bigint, instance bigint, app varchar, release varchar, jdk varchar, hardware varchar,"
            + " processors integer, start_millis bigint, duration_millis bigint, age_millis bigint, inclusion double,"
            + " slice bigint"),
    USE_CASES("upload bigint, part integer, use_case varchar, cohort varchar, executions bigint, measured bigint,"
            + " exposure_nanos bigint, weight double"),
    LATENCIES("upload bigint, part integer, nanos bigint, executions bigint"),
    OUTCOMES("upload bigint, part integer, closed bigint, status_1xx bigint, status_2xx bigint, status_3xx bigint,"
            + " status_4xx bigint, status_5xx bigint, unanswered bigint"),
    STEPS("upload bigint, part integer, method bigint, calls double, hits double, ordinal double, seen bigint"),
    SAMPLES("upload bigint, part integer, event varchar, stack bigint, samples bigint, amount bigint"),
    LOSSES("upload bigint, loss varchar, times bigint"),
    SLICES("slice bigint, bucket integer"),
    STACKS("stack bigint, leaf bigint, methods bigint[], lines integer[]"),
    METHODS("method bigint, owner varchar, name varchar, signature varchar, probed boolean"),
    SYMBOLS(
            "method bigint, owner varchar, name varchar, signature varchar, probed boolean, file varchar, line integer"),
    LATENCY_SUMS("upload bigint, part integer, nanos bigint, executions bigint"),
    STEP_SUMS("upload bigint, part integer, method bigint, calls double, hits double"),
    SAMPLE_SUMS("upload bigint, part integer, event varchar, stack bigint, samples bigint, amount double");

    private final String columns;

    SegmentTable(String columns) {
        this.columns = columns;
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The table that this one adds up (see {@link SummedTables}), or else itself. */
    public SegmentTable facts() {
        return switch (this) {
            case LATENCY_SUMS -> LATENCIES;
            case STEP_SUMS -> STEPS;
            case SAMPLE_SUMS -> SAMPLES;
            default -> this;
        };
    }

    /** Names with DuckDB's types, without {@code segment}. */
    String columns() {
        return columns;
    }

    /** The others are dictionaries, of which each segment holds the entries that it uses. */
    boolean belongsToUploads() {
        return columns.startsWith("upload ");
    }
}
