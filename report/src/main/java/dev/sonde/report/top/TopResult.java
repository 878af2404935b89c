package dev.sonde.report.top;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.Summary;
import dev.sonde.search.contrast.Tail;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code top} found in one profile. */
public sealed interface TopResult {
    /**
     * The costs of methods and use cases.
     *
     * @param filters the words of the command line that chose a part of the profile
     * @param methods those that pass the filters, in the order that was asked for
     * @param neighbours null unless one method was asked about
     * @param rows how many rows of each list are shown
     */
    record Costs(
            ProfileInfo info,
            List<String> filters,
            Summary summary,
            Breakdown breakdown,
            List<MethodCost> methods,
            MethodCost.Order order,
            @Nullable Neighbours neighbours,
            int rows)
            implements TopResult {
        @JsonValue
        TopJson json() {
            return TopJson.of(
                    info, summary, breakdown, methods.stream().limit(rows).toList(), neighbours);
        }
    }

    /** The slowest executions of each use case, beside typical ones. */
    record Slow(List<Tail> slow, List<String> warnings) implements TopResult {}
}
