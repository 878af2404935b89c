package dev.sonde.vertical.explain;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.profile.Location;
import dev.sonde.profile.metric.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Explainer} found. Times are seconds since the recording began.
 *
 * @param phenomena strongest first
 * @param omitted weaker phenomena that are not listed
 * @param tooLittleData null if the recording and all its stretches could be judged
 * @param unavailable the metrics that could not be tried, with the causes
 */
public record Explanation(
        @JsonUnwrapped Subject subject,
        List<Phenomenon> phenomena,
        int omitted,
        @Nullable TooLittleData tooLittleData,
        List<EventCheck> eventChecks,
        List<Joined> joined,
        Map<String, String> unavailable,
        List<String> warnings) {

    /**
     * The metric that is explained.
     *
     * @param normal its usual value
     * @param metricsTried how many others were tried as causes
     */
    public record Subject(
            String metric, String unit, double stepSeconds, double seconds, double normal, int metricsTried) {}

    /**
     * A way in which the metric was worse than normal.
     *
     * @param kind {@code step}, {@code trend}, {@code spike}, {@code periodic}, {@code before-event} or {@code after-event}
     * @param alsoRose metrics that rose too, but restate the symptom or are too small to explain it
     */
    @JsonPropertyOrder({"kind", "startSeconds", "endSeconds", "summary", "symptom", "times", "verdict"})
    public record Phenomenon(
            String kind,
            double startSeconds,
            double endSeconds,
            String summary,
            Shift symptom,
            @JsonUnwrapped Times times,
            List<Cause> causes,
            List<Shift> alsoRose,
            @JsonUnwrapped Activity activity) {
        /** Whether it is one stretch of seconds or more, and no spike or a series of them. */
        @JsonIgnore
        public boolean isLasting() {
            return PhenomenonShape.isLasting(kind);
        }

        @JsonProperty
        public String verdict() {
            return causes.isEmpty() ? "unknown" : "likely";
        }
    }

    /**
     * When a phenomenon happened.
     *
     * @param stretches the start and end of each time
     * @param event null unless it comes just before or after one
     * @param periodSeconds null unless it is periodic
     */
    public record Times(
            List<List<Double>> stretches,
            @Nullable String event,
            @Nullable Double periodSeconds) {}

    /**
     * The code that ran during a phenomenon.
     *
     * @param methodsBy {@code cpu} or {@code wall}: the samples behind the methods' shares
     */
    public record Activity(String methodsBy, List<ActiveMethod> methods) {}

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
            Double change = normal == 0 ? null : during / normal - 1;
            return new Shift(series.name(), series.metric().shownUnit(), normal, during, change);
        }
    }

    /**
     * A likely cause.
     *
     * @param score from 0 to 1: about the share of the slowdown that it can account for
     * @param lagSeconds by how much it came before the symptom
     */
    @JsonPropertyOrder({"metric", "layer", "score"})
    public record Cause(
            String layer,
            double score,
            @JsonUnwrapped @JsonIgnoreProperties("metric") Shift shift,
            double lagSeconds,
            double p,
            String experiment) {
        @JsonProperty
        public String metric() {
            return shift.metric;
        }
    }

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
