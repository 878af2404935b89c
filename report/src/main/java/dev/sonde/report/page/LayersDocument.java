package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.report.Answer;
import dev.sonde.report.vertical.ExplainResult;
import dev.sonde.report.vertical.ExplainText;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.trace.LayeredRun;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code views/layers.js} shows of a recording's metrics. */
public final class LayersDocument {
    /** Longer recordings are shown in longer steps. Phenomena are found before that. */
    private static final int MAX_STEPS = 4000;

    private static final int MAX_LANE_STEPS = 1500;
    private static final int MAX_LANES = 64;
    private static final int MAX_PARTS = 30;
    private static final MathContext DIGITS = new MathContext(4);

    /** The metrics that are drawn as lanes, with the names of their lists. */
    private static final Map<String, String> LANES = Map.of("os.cpu.time", "threads", "os.cpu.machine", "processors");

    private LayersDocument() {}

    /** The sink that gathers the lanes, for {@link #of}. */
    public static TimelineReader lanesReader() {
        return new TimelineReader(MAX_LANE_STEPS, readings -> LANES.containsKey(readings.metric()));
    }

    /**
     * The document of a run that has been read.
     *
     * @param answer about latency; null if the recording has none
     */
    public static PageDocument of(
            String title, LayeredRun run, TimelineReader lanes, @Nullable Answer<ExplainResult> answer) {
        Timeline timeline = run.timeline().coarser(1 + run.timeline().size() / MAX_STEPS);
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("stepSeconds", timeline.seconds(1))
                .put("steps", timeline.size());
        Explanation explanation = answer == null ? null : answer.details().explanation();
        document.put(
                        "headline",
                        answer == null
                                ? "This recording has no use case, so there is no latency to explain."
                                : answer.headline())
                .putPOJO("warnings", answer == null ? run.warnings() : answer.warnings())
                .putPOJO("specification", run.result());
        if (explanation != null) {
            document.putPOJO("explanation", explanation).put("evidence", ExplainText.evidence(explanation));
            explanation.phenomena().stream()
                    .findFirst()
                    .ifPresent(first -> document.put("lead", ExplainText.finding(first)));
        }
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
        addLanes(lanes.require(run.file()), document);
        return new PageDocument("layers", title, document, List.of());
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
    private static void addLanes(Timeline lanes, ObjectNode document) {
        document.put("laneSeconds", lanes.seconds(1));
        LANES.forEach((metric, name) -> {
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
