package dev.sonde.search.contrast;

import dev.sonde.profile.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slowest executions of one use case in a recording, against typical ones.
 *
 * @param slow how many were compared, as is {@code typical}
 * @param slowMillis their median latency, as is {@code typicalMillis}
 * @param methods those that cost significantly more in the slow ones, worst first
 */
public record Tail(
        String useCase, int slow, int typical, double slowMillis, double typicalMillis, List<Culprit> methods) {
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
