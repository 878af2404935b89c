package dev.sonde.report.top;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sonde.common.json.WholeNumbers;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.summary.Breakdown;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.Summary;
import dev.sonde.search.contrast.Tail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
        /** The fields that scripts read, in their order. */
        @JsonValue
        Map<String, Object> json() {
            WholeNumbers whole = new WholeNumbers();
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("source", info.format());
            fields.put("event", summary.event().name());
            fields.put("events", info.events().stream().map(Event::name).toList());
            fields.put("samples", summary.samples());
            fields.put("total", whole.convert(summary.total()));
            fields.put("unit", summary.event().unit());
            if (info.durationNanos() > 0) {
                fields.put("seconds", info.durationNanos() / 1e9);
            }
            fields.put("methods", methods.stream().limit(rows).toList());
            Map<String, Number> jvmThreads = new TreeMap<>();
            summary.jvmThreads().forEach((thread, cost) -> jvmThreads.put(thread, whole.convert(cost)));
            fields.put("jvmThreads", jvmThreads);
            if (neighbours != null) {
                fields.put("callers", neighbours.callers());
                fields.put("callees", neighbours.callees());
                fields.put("lines", neighbours.lines());
            }
            fields.put("useCases", summary.useCases());
            if (summary.unowned() != null) {
                fields.put("unowned", summary.unowned());
            }
            fields.put("time", breakdown.time());
            fields.put("outbound", breakdown.outcalls(info.sourceFiles()));
            fields.put("counters", summary.counters());
            fields.put("eventCounts", summary.happenings());
            fields.put("environment", new TreeMap<>(info.environment()));
            fields.put("warnings", info.warnings());
            return fields;
        }
    }

    /** The slowest executions of each use case, beside typical ones. */
    record Slow(List<Tail> slow, List<String> warnings) implements TopResult {}
}
