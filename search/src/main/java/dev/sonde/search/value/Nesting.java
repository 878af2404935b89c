package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Makes a JSON value shallower or deeper. */
final class Nesting {
    /** A container on the longest way down, and the key of the next one; empty in an array. */
    private record Link(JsonNode container, String key) {
        /** The container around another child, with its scalars alone, so that size grows no faster than depth. */
        JsonNode around(JsonNode child) {
            if (container.isArray()) {
                return JsonNodeFactory.instance.arrayNode().add(child);
            }
            ObjectNode copy = (ObjectNode) pruned(container, 1);
            return copy.set(key, child);
        }
    }

    private Nesting() {}

    /** Deepens by wrapping the value in its own outermost levels again and again, which keeps a recursive shape valid. */
    static JsonNode resize(JsonNode value, int depth) {
        int now = JsonValues.depth(value);
        if (depth <= now) {
            return pruned(value, Math.max(1, depth));
        }
        List<Link> period = period(value);
        JsonNode deeper = value;
        for (;
                !period.isEmpty() && now + period.size() <= Math.min(depth, JsonValues.MAX_DEPTH);
                now += period.size()) {
            for (int i = period.size() - 1; i >= 0; i--) {
                deeper = period.get(i).around(deeper);
            }
        }
        return deeper;
    }

    /** The links from the value down to the first container of its own kind; none if there is no such. */
    private static List<Link> period(JsonNode value) {
        List<Link> links = new ArrayList<>();
        for (JsonNode node = value; JsonValues.depth(node) > 1; ) {
            JsonNode child = node.valueStream()
                    .max(Comparator.comparingInt(JsonValues::depth))
                    .orElseThrow();
            String key = node.propertyStream()
                    .filter(property -> property.getValue().equals(child))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse("");
            links.add(new Link(node, key));
            if (child.getNodeType() == value.getNodeType()) {
                return links;
            }
            node = child;
        }
        return List.of();
    }

    private static JsonNode pruned(JsonNode node, int depth) {
        if (node.isArray()) {
            ArrayNode copy = JsonNodeFactory.instance.arrayNode();
            node.valueStream()
                    .filter(item -> depth > 1 || item.isValueNode())
                    .forEach(item -> copy.add(pruned(item, depth - 1)));
            return copy;
        }
        if (node.isObject()) {
            ObjectNode copy = JsonNodeFactory.instance.objectNode();
            node.forEachEntry((key, child) -> {
                if (depth > 1 || child.isValueNode()) {
                    copy.set(key, pruned(child, depth - 1));
                }
            });
            return copy;
        }
        return node;
    }
}
