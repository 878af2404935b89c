package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.json.Json;
import dev.sonde.http.request.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Flattens a JSON Schema into the parts that a value must all satisfy. Of a oneOf or anyOf it takes the alternative that
 * the value at hand belongs to, so that a change within the parts stays within the whole.
 */
final class SchemaParts {
    private static final int MAX_PARTS = 200;

    private SchemaParts() {}

    /** {@code value} is a missing node where there is none yet. */
    static List<JsonNode> of(ApiDocument document, List<JsonNode> schemas, JsonNode value) {
        return flatten(document, schemas, Optional.of(value));
    }

    private static List<JsonNode> flatten(ApiDocument document, List<JsonNode> schemas, Optional<JsonNode> chooseFor) {
        List<JsonNode> parts = new ArrayList<>();
        Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<JsonNode> waiting = new ArrayDeque<>(schemas);
        while (!waiting.isEmpty() && parts.size() < MAX_PARTS) {
            JsonNode part = waiting.pop();
            if (!part.isObject() || !seen.add(part)) {
                continue;
            }
            parts.add(part);
            if (part.path("$ref").isTextual()) {
                waiting.add(document.target(part.path("$ref").asText()));
            }
            part.path("allOf").forEach(waiting::add);
            for (String keyword : List.of("oneOf", "anyOf")) {
                if (chooseFor.isPresent() && !part.path(keyword).isEmpty()) {
                    waiting.addAll(choose(document, part, part.path(keyword), chooseFor.get()));
                }
            }
        }
        return parts;
    }

    private static List<JsonNode> choose(ApiDocument document, JsonNode owner, JsonNode alternatives, JsonNode value) {
        ObjectNode constants = Json.EXACT.createObjectNode();
        boolean allConstant = true;
        JsonNode best = MissingNode.getInstance();
        int bestFit = Integer.MIN_VALUE;
        for (JsonNode alternative : alternatives) {
            ApiSchema shallow =
                    new ApiSchema(document, flatten(document, List.of(alternative), Optional.empty()), value);
            if (shallow.first("type").asText().equals("null")) {
                continue;
            }
            allConstant &= !shallow.constants().isEmpty();
            constants.withArrayProperty("enum").addAll(shallow.constants());
            JsonNode discriminator = owner.path("discriminator");
            boolean named = value.path(discriminator.path("propertyName").asText())
                    .asText("")
                    .equals(tag(discriminator, alternative));
            int fit = fit(document, shallow, value) + (named && alternative.has("$ref") ? 1000 : 0);
            if (fit > bestFit) {
                best = alternative;
                bestFit = fit;
            }
        }
        if (allConstant) {
            return List.of(constants);
        }
        ObjectNode tagged = Json.EXACT.createObjectNode();
        String property = owner.at("/discriminator/propertyName").asText("");
        if (!property.isEmpty() && best.has("$ref")) {
            tagged.putArray("required").add(property);
            tagged.putObject("properties").putObject(property).put("const", tag(owner.path("discriminator"), best));
        }
        return List.of(best, tagged);
    }

    private static String tag(JsonNode discriminator, JsonNode alternative) {
        String reference = alternative.path("$ref").asText();
        String name = reference.substring(reference.lastIndexOf('/') + 1);
        return discriminator
                .path("mapping")
                .propertyStream()
                .filter(entry -> entry.getValue().asText().equals(reference)
                        || entry.getValue().asText().equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(name);
    }

    /** Without a value, a plain alternative is best: it ends a schema that contains itself. */
    private static int fit(ApiDocument document, ApiSchema schema, JsonNode value) {
        if (value.isMissingNode()) {
            return schema.isPlain() ? 1 : 0;
        }
        if (!value.isObject()) {
            boolean sameType = schema.type() == ApiSchema.typeOf(value)
                    || (schema.type() == Schema.Type.NUMBER && value.isNumber());
            return (sameType ? 2 : 0) + (value.isValueNode() && WireSchemas.accepts(schema, value.asText()) ? 1 : 0);
        }
        int fit = schema.type() == Schema.Type.OBJECT ? 100 : 0;
        for (String name : schema.propertyNames()) {
            List<JsonNode> allowed = new ApiSchema(
                            document, flatten(document, schema.declarations(name), Optional.empty()), value)
                    .constants();
            if (value.has(name)) {
                fit += allowed.isEmpty() || allowed.contains(value.get(name)) ? 1 : -10;
            } else if (schema.requires(name)) {
                fit -= 10;
            }
        }
        return fit;
    }
}
