package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.summary.Breakdown;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Gathers what {@code views/profile.js} shows of a profile, while that is read. */
public final class ProfileDocument implements ProfileSink {
    private static final int MAX_OUTCALLS = 200;

    private final StackTable table = new StackTable();
    private final Map<String, Histogram> latencies = new TreeMap<>();

    private final Breakdown breakdown = new Breakdown();
    private final Map<String, Statuses> statuses = new HashMap<>();

    @Override
    public void sample(Sample sample) {
        table.add(sample);
        breakdown.sample(sample);
    }

    @Override
    public void spending(Spending spending) {
        breakdown.spending(spending);
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        statuses.merge(outcomes.useCase(), outcomes.ended().statuses(), Statuses::plus);
    }

    @Override
    public void calls(Calls calls) {
        table.add(calls);
    }

    @Override
    public void operations(Operations operations) {
        latencies
                .computeIfAbsent(operations.useCase(), name -> new Histogram(2))
                .add(operations.latencyNanos());
        breakdown.operations(operations);
    }

    public PageDocument finish(String title, ProfileInfo info, Sources sources) {
        breakdown.finish(info);
        info.partialUseCases().forEach(name -> latencies.putIfAbsent(name, new Histogram(2)));
        if (info.lostCounts()) {
            table.calls.clear();
        }
        List<String> classes = table.tree.places.values().stream()
                .filter(place -> place.line() > 0)
                .map(place -> table.tree.methods.values().get(place.method()))
                .map(Method::owner)
                .distinct()
                .toList();
        Sources.Found found = sources.find(classes, info.sourceFiles());
        List<Event> events = Stream.concat(info.events().stream(), table.series.keySet().stream())
                .distinct()
                .toList();
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("format", info.format())
                .put("seconds", info.durationNanos() / 1e9)
                .putPOJO("environment", info.environment())
                .putPOJO("time", breakdown.time())
                .putPOJO(
                        "outbound",
                        breakdown.outcalls(info.sourceFiles()).stream()
                                .limit(MAX_OUTCALLS)
                                .toList())
                .put("stacks", StackPacker.pack(table, events, found, CodeScope.of(info)));
        List<String> warnings = Stream.concat(info.warnings().stream(), found.warnings().stream())
                .toList();
        document.putPOJO("warnings", warnings);
        ArrayNode operations = document.putArray("operations");
        latencies.forEach((name, nanos) -> {
            ObjectNode row = operations.addObject().put("name", name).put("count", nanos.getTotalCount());
            if (info.partialUseCases().contains(name)) {
                row.put("partial", true);
            } else {
                row.put("p50", nanos.getValueAtPercentile(50))
                        .put("p95", nanos.getValueAtPercentile(95))
                        .put("p99", nanos.getValueAtPercentile(99));
            }
            Statuses answers = statuses.getOrDefault(name, Statuses.NONE);
            if (answers.total() > 0) {
                row.putPOJO("statuses", answers.byWord());
            }
        });
        return new PageDocument("profile", title, document, warnings);
    }
}
