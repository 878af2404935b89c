package dev.sonde.fleet.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Tables that add up a large segment's facts in advance. Use cases that no query of totals tells apart are put under the
 * {@code upload} and {@code part} of the first of them, so a sum joins the other tables as one of its rows would.
 */
public final class SummedTables {
    /** Intervals come from the variation between so many groups of instances. */
    public static final int REPLICATES = 32;

    /** From so many instances on, their random ids fill the replicates evenly, whichever of them a query reads. */
    public static final int MANY_INSTANCES = 1024;

    /** An expression for the replicate of one of many instances. */
    public static final String REPLICATE = "abs(instance % " + REPLICATES + ")";

    private static final int LEAST_UPLOADS = 1000;

    private SummedTables() {}

    /** The columns that a table of sums shares with its facts. */
    public static String columns(SegmentTable sums) {
        return "segment, " + sums.columns().replaceAll(" \\w+(,|$)", "$1");
    }

    /** The queries, by table, that fill the sums of a merged segment. The table {@code chosen} holds its uploads. */
    static Map<String, String> selects(Connection database, EmbeddedDuckDb duckDb, List<Segment> sources, long id)
            throws SQLException {
        if (sources.stream()
                        .mapToLong(segment -> segment.rowsOf(SegmentTable.UPLOADS))
                        .sum()
                < LEAST_UPLOADS) {
            return Map.of();
        }
        EmbeddedDuckDb.run(database, """
                CREATE TEMP TABLE alike AS
                WITH u AS (SELECT * FROM %s SEMI JOIN chosen USING (upload, segment))
                SELECT upload, segment, part, first(upload) OVER kind AS first_upload, first(part) OVER kind AS first_part
                FROM %s JOIN u USING (upload, segment)
                WINDOW kind AS (PARTITION BY use_case, cohort, jdk, hardware, processors, inclusion, %s,
                  CASE WHEN (SELECT count(DISTINCT instance) FROM u) >= %d THEN %s ELSE instance END ORDER BY upload, part)""".formatted(
                        duckDb.rows(SegmentTable.UPLOADS, sources),
                        duckDb.rows(SegmentTable.USE_CASES, sources),
                        JvmAgeClasses.CLASS,
                        MANY_INSTANCES,
                        REPLICATE));
        String select = "SELECT " + id + " AS segment, first_upload AS upload, first_part AS part, %s FROM %s"
                + " JOIN alike USING (upload, segment, part) GROUP BY first_upload, first_part, %s ORDER BY 2, 3, 4, 5";
        return Map.of(
                SegmentTable.LATENCY_SUMS.sqlName(),
                select.formatted(
                        "nanos, CAST(sum(executions) AS bigint) AS executions",
                        duckDb.rows(SegmentTable.LATENCIES, sources),
                        "nanos"),
                SegmentTable.STEP_SUMS.sqlName(),
                select.formatted(
                        "method, sum(calls) AS calls, sum(hits) AS hits",
                        duckDb.rows(SegmentTable.STEPS, sources),
                        "method"),
                SegmentTable.SAMPLE_SUMS.sqlName(),
                select.formatted(
                        "event, stack, CAST(sum(samples) AS bigint) AS samples, CAST(sum(amount) AS double) AS amount",
                        duckDb.rows(SegmentTable.SAMPLES, sources),
                        "event, stack, amount > 0"));
    }
}
