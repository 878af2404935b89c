package dev.sonde.fleet.query;

import dev.sonde.wire.CodeHash;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method's estimated total over the whole fleet. In each use case, what the slices that held the method counted is
 * divided by the executions that those slices measured, both weighted by the inverse of their inclusion probability. That
 * ratio is multiplied by all executions, which every instance counts exactly.
 *
 * @param partial whether some use case has not been measured by any slice that held it, so that the total is too low
 */
record CallEstimate(FleetEstimate total, boolean partial) {
    /** The table {@code held}: the weighted executions in which each replicate probed each bucket. */
    static final String HELD = """
            drawn AS (SELECT DISTINCT slice, bucket FROM {slices} x),
            exposed AS (SELECT use_case, slice, replicate, sum(weight / inclusion) AS x FROM g
              WHERE weight > 0 AND inclusion > 0 GROUP BY 1, 2, 3),
            held AS (SELECT use_case, bucket, replicate, sum(x) AS x FROM exposed e JOIN drawn d ON d.slice = e.slice
              GROUP BY 1, 2, 3)""";

    /**
     * @param column {@code calls}, or {@code hits} for the executions that call it at all
     * @param only null for all methods
     */
    static Map<Long, CallEstimate> of(SegmentQueries queries, String column, @Nullable Set<Long> only) {
        Map<Long, CallEstimate> counted = new HashMap<>();
        // Each replicate helps to make the ratio, which shrinks its own residual. Dividing by its leverage undoes that.
        queries.each(
                """
                WITH %s,
                runs AS (SELECT use_case, CAST(sum(executions) AS double) AS n FROM g GROUP BY 1),
                whole AS (SELECT use_case, bucket, sum(x) AS x, sum(x * x) AS xx FROM held GROUP BY 1, 2),
                gaps AS (SELECT bucket, (SELECT count(*) FROM runs WHERE n > 0) - count(*) AS gaps FROM whole GROUP BY 1),
                counted AS (SELECT use_case, method, replicate, sum(%s / inclusion) AS y FROM {step_sums} %s WHERE %s GROUP BY 1, 2, 3),
                totals AS (SELECT use_case, method, method %% %d AS bucket, sum(y) AS y FROM counted GROUP BY 1, 2),
                ratios AS (SELECT t.use_case, method, t.bucket, y / x AS ratio, x, x * x / xx AS replicates, n
                  FROM totals t JOIN whole w ON w.use_case = t.use_case AND w.bucket = t.bucket JOIN runs ON runs.use_case = t.use_case),
                residuals AS (SELECT r.method, h.replicate,
                    sum(n * (coalesce(y, 0) - ratio * h.x) / r.x / sqrt(greatest(1e-6, 1 - h.x / r.x))) AS z
                  FROM ratios r JOIN held h ON h.use_case = r.use_case AND h.bucket = r.bucket
                  LEFT JOIN counted c ON c.use_case = r.use_case AND c.method = r.method AND c.replicate = h.replicate GROUP BY 1, 2),
                spread AS (SELECT method, sum(z * z) AS variance FROM residuals GROUP BY 1)
                SELECT r.method, sum(n * ratio), max(variance), sum(n * ratio * replicates), max(gaps)
                FROM ratios r JOIN spread s ON s.method = r.method JOIN gaps ON gaps.bucket = r.bucket GROUP BY 1""".formatted(
                                HELD,
                                column,
                                SegmentQueries.IN_SCOPE,
                                only == null ? "true" : "method IN " + SegmentQueries.ids(only),
                                CodeHash.BUCKETS),
                row -> counted.put(
                        row.getLong(1),
                        new CallEstimate(
                                FleetEstimate.of(
                                        row.getDouble(2), row.getDouble(3), row.getDouble(4) / row.getDouble(2)),
                                row.getLong(5) > 0)));
        return counted;
    }

    CallEstimate plus(CallEstimate other) {
        return new CallEstimate(total.plus(other.total), partial || other.partial);
    }
}
