package dev.sonde.http.text;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JSON pointer, or a JSON path of names, indices, {@code *} and {@code ..}, which leads to the first value it finds. */
public final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\G(?<deep>\\.(?=\\.)|\\.\\.(?=\\[))?"
            + "(?:(?<any>\\.\\*|\\.?\\[\\*])|\\.(?<name>[^.\\[\\]*]++)(?<!\\(\\))"
            + "|\\.?\\[(?<index>-?\\d{1,9}+)]|\\.?\\[['\"](?<quoted>[^'\"]*+)['\"]])");

    private final List<Function<JsonNode, Stream<JsonNode>>> steps = new ArrayList<>();

    /** An {@link InputException} says where the path is not understood. */
    public JsonPath(String path) {
        if (path.startsWith("/")) {
            JsonPointer pointer = JsonPointer.compile(path);
            steps.add(node -> Stream.of(node.at(pointer)));
            return;
        }
        String text = path.startsWith("$") ? path.substring(1) : (path.startsWith("[") ? "" : ".") + path;
        int end = 0;
        for (Matcher step = STEP.matcher(text); step.find(); end = step.end()) {
            if (step.group("deep") != null) {
                steps.add(JsonPath::withDescendants);
            }
            steps.add(children(step));
        }
        if (end < text.length()) {
            throw new InputException("The JSON path " + path + " is not understood from '" + text.substring(end)
                    + "'. Use names, indices, * and .. only, as in $.items[0].id.");
        }
    }

    /** The first text, number or truth value that the path leads to. */
    public Optional<String> firstIn(JsonNode root) {
        Stream<JsonNode> found = Stream.of(root);
        for (Function<JsonNode, Stream<JsonNode>> step : steps) {
            found = found.flatMap(step);
        }
        return found.filter(node -> node.isValueNode() && !node.isNull())
                .findFirst()
                .map(JsonNode::asText);
    }

    private static Function<JsonNode, Stream<JsonNode>> children(Matcher step) {
        if (step.group("any") != null) {
            return JsonNode::valueStream;
        }
        String index = step.group("index");
        if (index != null && index.startsWith("-")) {
            return node -> Stream.of(node.path(node.size() + Integer.parseInt(index)));
        }
        String name = index != null ? index : step.group(step.group("name") != null ? "name" : "quoted");
        JsonPointer pointer = JsonPointer.empty().appendProperty(name);
        return node -> Stream.of(node.at(pointer));
    }

    /** Outermost first, as JMeter has it: {@code $..id} of an order is its own id and not its customer's. */
    private static Stream<JsonNode> withDescendants(JsonNode root) {
        List<JsonNode> all = new ArrayList<>();
        collect(root, all);
        return all.stream();
    }

    private static void collect(JsonNode node, List<JsonNode> all) {
        all.add(node);
        node.forEach(child -> collect(child, all));
    }
}
