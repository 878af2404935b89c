package dev.sonde.search.contrast;

import dev.sonde.profile.Location;
import dev.sonde.profile.summary.TimeSplit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slowest executions of one use case in a recording, against typical ones.
 *
 * @param slow how many were compared, as is {@code typical}
 * @param slowMillis their median latency, as is {@code typicalMillis}
 * @param methods those that cost significantly more in the slow ones, worst first
 * @param unexplainedMillis how much of the difference between their mean latencies those methods leave open
 * @param time null if the recording does not say
 * @param traces of the slow ones that came with a trace id, slowest first
 */
public record Tail(
        String useCase,
        int slow,
        int typical,
        double slowMillis,
        double typicalMillis,
        List<Culprit> methods,
        double unexplainedMillis,
        @Nullable Time time,
        List<Trace> traces) {

    /** Where the latency of each kind of execution went. */
    public record Time(TimeSplit slow, TimeSplit typical) {}

    /** One slow execution, which began so many seconds into the recording. */
    public record Trace(String traceId, double startSeconds, double millis) {}

    /** Its costs are means for one execution. */
    public record Culprit(
            String method,
            double slowMillis,
            double typicalMillis,
            double pValue,
            String file,
            int line,
            @Nullable Location applicationLine) {}
}
