package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.http.format.RequestCollector;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the operations of an OpenAPI path, and lists whatever else in it could be taken for one. */
record ApiOperations(ApiDocument document, RequestCollector collector) {
    private static final Set<String> METHODS =
            Set.of("get", "put", "post", "delete", "options", "head", "patch", "trace", "query");
    private static final Set<String> OTHER_FIELDS = Set.of("$ref", "summary", "description", "servers", "parameters");

    /** The path's own fields, with those of the path that it refers to. */
    JsonNode item(JsonNode written) {
        JsonNode target = document.resolve(written);
        if (written instanceof ObjectNode own && own.has("$ref") && target instanceof ObjectNode other) {
            ObjectNode both = other.objectNode().setAll(other);
            return both.setAll(own);
        }
        return target;
    }

    /** By method, in capitals. */
    Map<String, JsonNode> of(String path, JsonNode item) {
        Map<String, JsonNode> operations = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> field : item.properties()) {
            String key = field.getKey();
            if (METHODS.contains(key.toLowerCase(Locale.ROOT))) {
                operations.put(key.toUpperCase(Locale.ROOT), field.getValue());
            } else if (key.equals("additionalOperations")) {
                field.getValue().properties().forEach(more -> {
                    String method = more.getKey().toUpperCase(Locale.ROOT);
                    if (item.has(method.toLowerCase(Locale.ROOT)) || operations.put(method, more.getValue()) != null) {
                        collector.skip(", " + method + " " + path, "the path describes this method twice; keep one");
                    }
                });
            } else if (key.startsWith("x-") ? field.getValue().has("responses") : !OTHER_FIELDS.contains(key)) {
                collector.skip(", " + key + " " + path, "it is no method that OpenAPI knows");
            }
        }
        if (operations.isEmpty()) {
            collector.skip(", " + path, "it has no operation");
        }
        operations.forEach((method, operation) -> operation
                .path("callbacks")
                .fieldNames()
                .forEachRemaining(name -> collector.skip(
                        ", callback " + name + " of " + method + " " + path,
                        "the application sends it, and does not answer it")));
        return operations;
    }
}
