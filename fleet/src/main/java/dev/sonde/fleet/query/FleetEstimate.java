package dev.sonde.fleet.query;

import dev.sonde.common.stats.StudentT;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A value with its 95% interval, which is null where one instance alone stands behind it. */
record FleetEstimate(
        double value, @Nullable Double low, @Nullable Double high) {
    /** Keeps the bounds finite when two instances disagree widely. */
    private static final double WIDEST_LOG_MARGIN = 7;

    /**
     * A residual below this share of the sum of squares counts as 0. It is rounding, which depends on the order in
     * which the engine added the rows.
     */
    private static final double ROUNDING = 1e-13;

    private static final Map<Integer, Double> CRITICAL = new ConcurrentHashMap<>();

    /** The columns for {@link #ofRatio}, over rows of replicates that have {@code y} and {@code x}. */
    static final String SUMS = "sum(y), sum(x), sum(y * y), sum(x * y), sum(x * x)";

    /**
     * The interval is even on a logarithmic scale, since counts are positive and skewed.
     *
     * @param replicates how many of equal weight would be as good as the actual ones
     */
    static FleetEstimate of(double value, double variance, double replicates) {
        if (!(replicates > 1.001)) {
            return new FleetEstimate(value, null, null);
        }
        double critical = CRITICAL.computeIfAbsent(
                (int) Math.round(10 * Math.max(1, replicates - 1)), tenths -> StudentT.quantile(0.975, tenths / 10.0));
        double margin = value > 0
                ? Math.exp(Math.min(WIDEST_LOG_MARGIN, critical * Math.sqrt(Math.max(0, variance)) / value))
                : 1;
        return new FleetEstimate(value, value / margin, value * margin);
    }

    /** The ratio of two totals, with its variance from the replicates' residuals. */
    static FleetEstimate ofRatio(double y, double x, double yy, double xy, double xx) {
        double ratio = y / x;
        double replicates = x * x / xx;
        double residual = yy - 2 * ratio * xy + ratio * ratio * xx;
        return of(
                ratio, (residual < ROUNDING * yy ? 0 : residual) / (x * x) * replicates / (replicates - 1), replicates);
    }

    static FleetEstimate ofRatio(ResultSet row, int first) throws SQLException {
        return ofRatio(
                row.getDouble(first),
                row.getDouble(first + 1),
                row.getDouble(first + 2),
                row.getDouble(first + 3),
                row.getDouble(first + 4));
    }

    FleetEstimate times(double factor) {
        return new FleetEstimate(
                value * factor, low == null ? null : low * factor, high == null ? null : high * factor);
    }

    FleetEstimate atMost(double most) {
        return new FleetEstimate(
                Math.min(most, value),
                low == null ? null : Math.min(most, low),
                high == null ? null : Math.min(most, high));
    }

    /** The sum of two estimates. Their errors are assumed to go the same way, so the bounds add up. */
    FleetEstimate plus(FleetEstimate other) {
        return new FleetEstimate(
                value + other.value,
                low == null || other.low == null ? null : low + other.low,
                high == null || other.high == null ? null : high + other.high);
    }
}
