package dev.sonde.mine.graph;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Reads graphs as JSON Lines. A graph may also span lines, and all may stand in one array. */
public final class GraphReader {
    private static final long MAX_BYTES = 16L << 30;
    private static final int MAX_NODES = 1_000_000;
    private static final int MAX_ATTRIBUTES = 1000;
    private static final double MAX_AMOUNT = 1e100;

    /** An object or a list of them. */
    private static final Pattern START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

    private final JsonParser json;
    private final List<FlowGraph> graphs = new ArrayList<>();

    /** Millions of nodes share a few thousand lists. */
    private final Map<List<String>, List<String>> attributeLists = new HashMap<>();

    private GraphReader(JsonParser json) {
        this.json = json;
    }

    /** Whether the file begins as JSON does. A pipe cannot be looked into twice, and is taken for graphs. */
    public static boolean recognises(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            return true;
        }
        return START.matcher(Texts.head(file)).lookingAt();
    }

    public static List<FlowGraph> read(Path file) {
        return Inputs.withinHeap(file, MAX_BYTES, () -> parse(file));
    }

    private static List<FlowGraph> parse(Path file) {

        try (Reader in = Texts.open(file, MAX_BYTES);
                JsonParser json = Json.STANDARD
                        .reader()
                        .with(JsonReadFeature.ALLOW_TRAILING_COMMA)
                        .createParser(in)) {
            return new GraphReader(json).all();
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            String cause = e instanceof JsonEOFException ? "it ends within a graph" : e.getOriginalMessage();
            throw new InputException(file + line + ": " + cause + ". docs/mine.md describes the format.", e);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
    }

    private List<FlowGraph> all() throws IOException {
        while (json.nextToken() != null) {
            if (json.isExpectedStartArrayToken()) {
                items("the file", this::graph);
            } else {
                graph();
            }
        }
        return graphs;
    }

    private void graph() throws IOException {
        Map<String, String> texts = new HashMap<>();
        List<FlowGraph.Node> nodes = new ArrayList<>();
        List<FlowGraph.Edge> edges = new ArrayList<>();
        fields("a graph", List.of("nodes"), name -> {
            switch (name) {
                case "nodes" ->
                    items(name, () -> {
                        require(nodes.size() < MAX_NODES, "a graph has more than a million nodes");
                        nodes.add(node());
                    });
                case "edges" -> items(name, () -> edges.add(edge()));
                case "format" ->
                    require(
                            json.getValueAsInt() == GraphWriter.FORMAT,
                            "the graph has format " + json.getText() + ", and this Sonde reads format "
                                    + GraphWriter.FORMAT);
                case "name", "signature", "file", "estimated" -> texts.put(name, text(name));
                default -> json.skipChildren();
            }
        });
        Map<Long, FlowGraph.Edge> merged = new LinkedHashMap<>();
        for (FlowGraph.Edge edge : edges) {
            int last = Math.max(edge.from(), edge.to());
            if (last >= nodes.size()) {
                throw refusal(
                        "an edge names node " + last + ", and its graph has " + nodes.size() + ", counted from 0");
            }
            merged.merge(
                    (long) edge.from() * MAX_NODES + edge.to(),
                    edge,
                    (one, other) -> new FlowGraph.Edge(one.from(), one.to(), one.frequency() + other.frequency()));
        }
        graphs.add(new FlowGraph(
                texts.getOrDefault("name", "graph " + (graphs.size() + 1)),
                texts.getOrDefault("signature", ""),
                texts.getOrDefault("file", ""),
                Boolean.parseBoolean(texts.get("estimated")),
                nodes,
                List.copyOf(merged.values())));
    }

    private FlowGraph.Node node() throws IOException {
        double[] weight = {0};
        int[] line = {0};
        String[] text = {""};
        List<String> attributes = new ArrayList<>();
        fields("a node", List.of("weight", "attributes"), name -> {
            switch (name) {
                case "weight" -> weight[0] = amount(name);
                case "attributes" ->
                    items(name, () -> {
                        require(attributes.size() < MAX_ATTRIBUTES, "a node has more than 1,000 attributes");
                        attributes.add(text("an attribute"));
                    });
                case "line" -> line[0] = index(name);
                case "text" -> text[0] = text(name);
                default -> json.skipChildren();
            }
        });
        return new FlowGraph.Node(
                weight[0],
                attributeLists.computeIfAbsent(attributes, given -> List.copyOf(new TreeSet<>(given))),
                line[0],
                text[0]);
    }

    private FlowGraph.Edge edge() throws IOException {
        int[] ends = new int[2];
        double[] frequency = {0};
        fields("an edge", List.of("from", "to", "frequency"), name -> {
            switch (name) {
                case "from" -> ends[0] = index(name);
                case "to" -> ends[1] = index(name);
                case "frequency" -> frequency[0] = amount(name);
                default -> json.skipChildren();
            }
        });
        return new FlowGraph.Edge(ends[0], ends[1], frequency[0]);
    }

    /** Names count in any letter case, and a null stands for an absent field. */
    private void fields(String what, List<String> required, IOConsumer<String> field) throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            throw refusal(what + " must be an object in braces");
        }
        int missing = (1 << required.size()) - 1;
        for (String given = json.nextFieldName(); given != null; given = json.nextFieldName()) {
            String name = given.toLowerCase(Locale.ROOT);
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                missing &= ~(1 << required.indexOf(name));
                field.accept(name);
            }
        }
        if (missing != 0) {
            throw refusal(what + " lacks \"" + required.get(Integer.numberOfTrailingZeros(missing)) + "\"");
        }
    }

    private void items(String what, IORunnable item) throws IOException {
        if (!json.isExpectedStartArrayToken()) {
            throw refusal(what + " must be a list in square brackets");
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
            item.run();
        }
    }

    private String text(String what) throws IOException {
        if (!json.currentToken().isScalarValue() || json.hasToken(JsonToken.VALUE_NULL)) {
            throw refusal(what + " must be text");
        }
        return json.getText();
    }

    private double amount(String what) throws IOException {
        double value = json.currentToken().isBoolean() ? Double.NaN : json.getValueAsDouble(Double.NaN);
        if (!(value >= 0 && value <= MAX_AMOUNT)
                || (value == 0 && json.getText().isBlank())) {
            throw refusal(what + " must be a number from 0 to 1e100");
        }
        return value;
    }

    private int index(String what) throws IOException {
        double value = amount(what);
        if (value != (int) value) {
            throw refusal(what + " must be a whole number below 2^31");
        }
        return (int) value;
    }

    private void require(boolean condition, String otherwise) throws JsonParseException {
        if (!condition) {
            throw refusal(otherwise);
        }
    }

    private JsonParseException refusal(String cause) {
        return new JsonParseException(json, cause);
    }
}
