package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.http.request.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A place in a {@link RequestValues}. All items of an array are one place, so a field may hold many values.
 *
 * @param name as users know it: {@code q}, {@code lines[].sku} or {@code body}
 * @param path keys from the document's root, with {@link #ITEMS} for a step into an array
 * @param nests whether it lies in a JSON body, where a value may become an array or an object
 */
public record Field(String name, List<String> path, Schema schema, boolean nests) {
    /** Returned by an edit to remove a value. */
    public static final JsonNode REMOVED = MissingNode.getInstance();

    static final String ITEMS = "\0[]";

    Field child(String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        String parent = nests && path.size() == 1 ? "" : name;
        String childName = key.equals(ITEMS) ? parent + "[]" : parent.isEmpty() ? key : parent + "." + key;
        Schema childSchema =
                key.equals(ITEMS) ? schema.item() : schema.property(key).orElse(Schema.ANY);
        return new Field(childName, List.copyOf(longer), childSchema, nests);
    }

    /** The last key on its path, which fields of the same meaning share. */
    public String key() {
        return name.replaceAll("(\\[])+$", "").replaceFirst("(?s).*\\.", "");
    }

    public boolean isItems() {
        return path.get(path.size() - 1).equals(ITEMS);
    }

    public boolean contains(Field other) {
        return other.path.size() > path.size()
                && other.path.subList(0, path.size()).equals(path);
    }

    List<JsonNode> values(JsonNode root) {
        List<JsonNode> nodes = List.of(root);
        for (String key : path) {
            List<JsonNode> next = new ArrayList<>();
            for (JsonNode node : nodes) {
                if (key.equals(ITEMS) && node.isArray()) {
                    node.forEach(next::add);
                } else if (node.has(key)) {
                    next.add(node.get(key));
                }
            }
            nodes = next;
        }
        return nodes;
    }

    /** A changed copy. Trees share their unchanged parts, so no node is ever changed in place. */
    JsonNode edit(JsonNode node, int level, UnaryOperator<JsonNode> change) {
        if (level == path.size()) {
            return change.apply(node);
        }
        String key = path.get(level);
        if (key.equals(ITEMS) && node instanceof ArrayNode array) {
            ArrayNode copy = array.arrayNode();
            for (JsonNode item : array) {
                JsonNode changed = edit(item, level + 1, change);
                if (!changed.isMissingNode()) {
                    copy.add(changed);
                }
            }
            return copy;
        }
        if (node instanceof ObjectNode object && object.has(key)) {
            ObjectNode copy = object.objectNode().setAll(object);
            JsonNode changed = edit(object.get(key), level + 1, change);
            return changed.isMissingNode() ? copy.without(key) : copy.set(key, changed);
        }
        return node;
    }
}
