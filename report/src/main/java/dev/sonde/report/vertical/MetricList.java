package dev.sonde.report.vertical;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sonde.common.Amounts;
import dev.sonde.profile.Event;
import dev.sonde.profile.metric.Metric;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.trace.SpecResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The metrics that this machine offers, or that a recording holds.
 *
 * @param recorded whether they are a recording's, and so have means
 */
public record MetricList(
        List<Entry> metrics,
        @Nullable SpecResult specification,
        @JsonIgnore boolean recorded) {
    /** One metric. {@code cause} says why it is unavailable, and {@code by} what its parts are. */
    public record Entry(
            String name,
            String layer,
            String unit,
            String description,
            boolean inDefaultSet,
            @Nullable String by,
            boolean available,
            @Nullable String cause,
            @Nullable Double mean) {
        public static Entry of(String name, Metric metric, @Nullable String cause, double mean) {
            return new Entry(
                    name,
                    metric.layer(),
                    metric.shownUnit(),
                    metric.description(),
                    !metric.set().equals("extra"),
                    metric.parts().isEmpty() ? null : metric.parts(),
                    cause == null,
                    cause,
                    Double.isFinite(mean) ? mean : null);
        }
    }

    public String headline() {
        return metrics.stream().filter(Entry::available).count() + " of " + Amounts.plural(metrics.size(), "metric")
                + " are available.";
    }

    public List<String> lines() {
        TextTable table = recorded
                ? new TextTable("Metric", "Mean", "Description").alignRight(1)
                : new TextTable("Metric", "Unit", "Here", "Description");
        Map<String, String> causes = new LinkedHashMap<>();
        for (Entry entry : metrics) {
            if (entry.cause != null) {
                causes.put(entry.name, entry.cause);
            }
            if (recorded) {
                String mean = entry.mean == null ? "no values" : MetricWords.amount(entry.mean, entry.unit);
                table.row(entry.name, entry.available ? mean : "unavailable", entry.description);
            } else {
                table.row(
                        entry.name,
                        entry.unit.replace(Event.NANOSECONDS, "ns"),
                        !entry.available ? "unavailable" : entry.inDefaultSet ? "default" : "on request",
                        entry.description + (entry.by == null ? "" : "; by " + entry.by));
            }
        }
        return new TextLines()
                .lines(table.lines())
                .line("")
                .lines(MetricWords.unavailable(causes))
                .lines(specification == null ? List.of() : SpecText.lines(specification))
                .toList();
    }
}
