package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Judges a change by the schema. A description's own example may break it, so only new faults count. */
final class Conformance {
    private Conformance() {}

    static boolean allows(Schema schema, JsonNode before, JsonNode after) {
        return schema.equals(Schema.ANY) || faults(schema, after, before) <= faults(schema, before, before);
    }

    /** {@code before} is the value that stood in this place, and tells which required properties were there. */
    private static int faults(Schema schema, JsonNode node, JsonNode before) {
        if (schema.equals(Schema.ANY)) {
            return 0;
        }
        int faults = fits(schema, node) ? 0 : 1;
        if (node.isArray()) {
            for (JsonNode item : node) {
                faults += faults(schema.item(), item, before.path(0));
            }
        }
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            faults += schema.property(property.getKey())
                    .map(inner -> faults(inner, property.getValue(), before.path(property.getKey())))
                    .orElse(1);
        }
        for (Map.Entry<String, JsonNode> property : before.properties()) {
            faults += schema.requires(property.getKey()) && !node.has(property.getKey()) ? 1 : 0;
        }
        return faults;
    }

    static boolean hasType(Schema schema, JsonNode node) {
        return switch (schema.type()) {
            case ANY -> true;
            case STRING -> node.isTextual();
            case INTEGER -> node.isIntegralNumber();
            case NUMBER -> node.isNumber();
            case BOOLEAN -> node.isBoolean();
            case ARRAY -> node.isArray();
            case OBJECT -> node.isObject();
        };
    }

    private static boolean fits(Schema schema, JsonNode node) {
        if (!hasType(schema, node)
                || (!schema.choices().isEmpty() && !schema.choices().contains(node.asText()))) {
            return false;
        }
        if (node.isNumber()) {
            return schema.range().holds(node.doubleValue())
                    && (schema.step() == 0
                            || node.decimalValue()
                                            .remainder(BigDecimal.valueOf(schema.step()))
                                            .signum()
                                    == 0);
        }
        if (node.isTextual()) {
            String text = node.asText();
            return schema.range().holds(text.codePointCount(0, text.length())) && schema.isWellFormed(text);
        }
        return !node.isArray() || (schema.range().holds(node.size()) && (!schema.hasUniqueItems() || isUnique(node)));
    }

    private static boolean isUnique(JsonNode array) {
        Set<String> seen = new HashSet<>();
        return array.valueStream().allMatch(item -> seen.add(item.toString()));
    }
}
