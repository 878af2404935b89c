package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.trace.LayeredRun;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code views/layers.js} shows of a recording's metrics. */
final class LayersDocument {
    /** Longer recordings are shown in longer steps. Phenomena are found before that. */
    private static final int MAX_STEPS = 4000;

    private static final int MAX_LANE_STEPS = 1500;
    private static final int MAX_LANES = 64;
    private static final int MAX_PARTS = 30;
    private static final MathContext DIGITS = new MathContext(4);

    private LayersDocument() {}

    static ObjectNode of(LayeredRun run) {
        Timeline timeline = run.timeline().coarser(1 + run.timeline().size() / MAX_STEPS);
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("kind", "layers")
                .put("stepSeconds", timeline.seconds(1))
                .put("steps", timeline.size());
        document.putPOJO("warnings", run.warnings()).putPOJO("specification", run.result());
        Explanation explanation =
                Explainer.has(run, Metric.LATENCY) ? Explainer.explain(List.of(run), Metric.LATENCY) : null;
        document.putPOJO("explanation", explanation);
        List<String> causes = Stream.ofNullable(explanation)
                .flatMap(found -> found.phenomena().stream())
                .flatMap(one -> one.causes().stream())
                .map(Explanation.Cause::metric)
                .toList();
        ArrayNode series = document.putArray("series");
        Map<String, Integer> parts = new HashMap<>(Map.of(Metric.TIME, MAX_PARTS, Metric.ARRIVALS, MAX_PARTS));
        timeline.all().stream()
                .filter(one -> one.isWhole()
                        || causes.contains(one.name())
                        || parts.merge(one.metric().name(), 1, Integer::sum) <= MAX_PARTS)
                .forEach(one -> addValues(one, describe(one.name(), one.metric(), series)));
        ArrayNode catalogue = document.putArray("catalogue");
        MetricCatalogue.all()
                .forEach(metric -> describe(metric.name(), metric, catalogue)
                        .put("cause", timeline.setup().unavailable().getOrDefault(metric.name(), "")));
        addLanes(run.file(), document);
        return document;
    }

    private static ObjectNode describe(String name, Metric metric, ArrayNode list) {
        return list.addObject()
                .put("name", name)
                .put("layer", metric.layer())
                .put("unit", metric.shownUnit())
                .put("description", metric.description());
    }

    private static void addValues(Series series, ObjectNode to) {
        ArrayNode values = to.putArray("values");
        series.stream()
                .forEach(value -> values.add(
                        Double.isFinite(value)
                                ? BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros()
                                : null));
    }

    /** The busiest threads' and each processor's share of time at work, in percent. */
    private static void addLanes(Path file, ObjectNode document) {
        Map<String, String> lists = Map.of("os.cpu.time", "threads", "os.cpu.machine", "processors");
        TimelineReader reader = new TimelineReader(MAX_LANE_STEPS, readings -> lists.containsKey(readings.metric()));
        Profiles.read(file, reader);
        Timeline lanes = reader.require(file);
        document.put("laneSeconds", lanes.seconds(1));
        lists.forEach((metric, name) -> {
            List<Series> all = lanes.all().stream()
                    .filter(one -> one.metric().name().equals(metric) && !one.isWhole())
                    .sorted(Comparator.comparingDouble(one -> -one.mean()))
                    .toList();
            ObjectNode group = document.putObject(name).put("omitted", Math.max(0, all.size() - MAX_LANES));
            ArrayNode shown = group.putArray("lanes");
            all.stream().limit(MAX_LANES).forEach(one -> {
                ArrayNode percents = shown.addObject().put("name", one.part()).putArray("percents");
                one.stream()
                        .forEach(nanos ->
                                percents.add(Double.isNaN(nanos) ? 0 : Math.min(100, (int) Math.ceil(nanos / 1e7))));
            });
        });
    }
}
