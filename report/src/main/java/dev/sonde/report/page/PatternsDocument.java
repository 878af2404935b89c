package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.report.Answer;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.mine.MineText;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code views/patterns.js} shows: the findings of {@code mine}, each instance with its method's graph. */
public final class PatternsDocument {
    /** Of a larger graph, only the instance and this many nodes on either side of each of its own are drawn. */
    private static final int WHOLE_GRAPH = 300;

    private static final int MARGIN = 30;

    private PatternsDocument() {}

    /** The answer must be of chosen patterns, and not of all. */
    public static PageDocument of(String title, Answer<MineResult> answer, Sources sources) {
        MineResult.Chosen findings = (MineResult.Chosen) answer.details();
        Map<String, String> files = new LinkedHashMap<>();
        findings.patterns().stream()
                .flatMap(finding -> finding.instances().stream())
                .forEach(instance ->
                        files.put(owner(instance.graph()), instance.graph().file()));
        Sources.Found found = sources.find(List.copyOf(files.keySet()), files);
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("headline", answer.headline())
                .put("evidence", MineText.basis(findings.basis()));
        found.addTo(document);
        Stream.concat(answer.warnings().stream(), found.warnings().stream())
                .forEach(document.putArray("warnings")::add);
        double total = findings.totalWeight();
        ArrayNode patterns = document.putArray("patterns");
        long samples = Objects.requireNonNullElse(findings.basis().samples(), 0L);
        for (CostlyPattern finding : findings.patterns()) {
            ObjectNode pattern = patterns.addObject();
            if (samples > 0) {
                pattern.put("margin", MineText.margin(finding.share(), samples));
            }
            ArrayNode instances = pattern.put("form", finding.form())
                    .put("share", finding.share())
                    .put("hint", finding.hint())
                    .putPOJO("support", finding.pattern().support())
                    .putPOJO("seen", finding.seen())
                    .putPOJO("words", finding.words())
                    .putPOJO("nodeShares", finding.nodeShares())
                    .putPOJO("edges", finding.pattern().edges())
                    .putArray("instances");
            finding.instances()
                    .forEach(instance -> instances.add(instance(instance, total)
                            .put("source", found.indexByClass().getOrDefault(owner(instance.graph()), -1))));
        }
        return new PageDocument("patterns", title, document, List.of());
    }

    private static String owner(FlowGraph graph) {
        // Where the name has no class, only the file tells one source from another.
        int dot = graph.name().lastIndexOf('.');
        return dot < 0 ? graph.file().replace('.', '_') : graph.name().substring(0, dot);
    }

    private static ObjectNode instance(CostlyPattern.Instance instance, double total) {
        FlowGraph graph = instance.graph();
        int size = graph.nodes().size();
        int margin = size <= WHOLE_GRAPH ? size : MARGIN;
        BitSet shown = new BitSet();
        instance.nodes().forEach(node -> shown.set(Math.max(0, node - margin), Math.min(size, node + margin + 1)));
        ObjectNode json = Documents.JSON
                .createObjectNode()
                .put("method", graph.name())
                .put("file", graph.file())
                .put("line", instance.line())
                .put("share", instance.share())
                .put("estimated", graph.estimated())
                .put("size", size)
                .putPOJO("images", instance.nodes());
        ArrayNode nodes = json.putArray("nodes");
        shown.stream().forEach(index -> {
            FlowGraph.Node node = graph.nodes().get(index);
            nodes.addObject()
                    .put("index", index)
                    .put("text", node.text().isEmpty() ? String.join(" ", node.attributes()) : node.text())
                    .put("line", node.line())
                    .put("share", node.weight() / total);
        });
        return json.putPOJO(
                "edges",
                graph.edges().stream()
                        .filter(edge -> shown.get(edge.from()) && shown.get(edge.to()))
                        .toList());
    }
}
