package dev.sonde.vertical.explain;

import dev.sonde.profile.Location;
import dev.sonde.profile.metric.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Explainer} found. Times are seconds since the recording began.
 *
 * @param normal the metric's usual value
 * @param phenomena strongest first
 * @param omitted weaker phenomena that are not listed
 * @param tooLittleData null if the recording and all its stretches could be judged
 * @param unavailable the metrics that could not be tried, with the causes
 */
public record Explanation(
        String metric,
        String unit,
        double stepSeconds,
        double seconds,
        double normal,
        int metricsTried,
        List<Phenomenon> phenomena,
        int omitted,
        @Nullable TooLittleData tooLittleData,
        List<EventCheck> eventChecks,
        List<Joined> joined,
        Map<String, String> unavailable,
        List<String> warnings) {

    /**
     * A way in which the metric was worse than normal.
     *
     * @param kind {@code step}, {@code trend}, {@code spike}, {@code periodic}, {@code before-event} or {@code after-event}
     * @param stretches the start and end of each time that it happened
     * @param verdict {@code likely}, or {@code unknown} if there are no causes
     * @param alsoRose metrics that rose too, but restate the symptom or are too small to explain it
     * @param methodsBy {@code cpu} or {@code wall}: the samples behind the methods' shares
     */
    public record Phenomenon(
            String kind,
            double startSeconds,
            double endSeconds,
            String summary,
            Shift symptom,
            List<List<Double>> stretches,
            @Nullable String event,
            @Nullable Double periodSeconds,
            String verdict,
            List<Cause> causes,
            List<Shift> alsoRose,
            String methodsBy,
            List<ActiveMethod> methods) {}

    /**
     * What could not be judged, and about how much more data it needs.
     *
     * @param executions in the recording, or in the strongest of the stretches; null for a metric of another layer
     * @param moreSeconds at the same load; null for stretches, which need more load and not more time
     * @param stretches the start and end of each that has too few executions; empty if the whole recording has
     */
    public record TooLittleData(
            String summary,
            @Nullable Long executions,
            @Nullable Long moreExecutions,
            @Nullable Double moreSeconds,
            List<List<Double>> stretches) {}

    /** A row of the table. {@code change} is a fraction of normal, and null where that is 0. */
    public record Shift(
            String metric,
            String unit,
            double normal,
            double during,
            @Nullable Double change) {
        static Shift of(Series series, double normal, double during) {
            return new Shift(
                    series.name(),
                    series.metric().shownUnit(),
                    normal,
                    during,
                    normal == 0 ? null : during / normal - 1);
        }
    }

    /**
     * A likely cause.
     *
     * @param score from 0 to 1: about the share of the slowdown that it can account for
     * @param lagSeconds by how much it came before the symptom
     */
    public record Cause(
            String metric,
            String layer,
            double score,
            String unit,
            double normal,
            double during,
            @Nullable Double change,
            double lagSeconds,
            double p,
            String experiment) {}

    /** A method's share of the sampled time, after blame has moved up. */
    public record ActiveMethod(
            String method,
            double normal,
            double during,
            long samples,
            @Nullable Location applicationLine) {}

    /** How much worse the metric is just before or after an event than midway between two, with a 95% interval. */
    public record EventCheck(
            String event,
            String side,
            int events,
            double windowSeconds,
            double change,
            double low,
            double high,
            boolean found) {}

    /** A further recording, whose metrics were put on the first one's clock. */
    public record Joined(Path file, int metrics, int milestones, double correlation) {}
}
