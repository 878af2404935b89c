package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The senses in which a value can be larger or smaller. */
public enum Extent {
    VALUE,
    LENGTH,
    DIGITS,
    ITEMS,
    PROPERTIES,
    DEPTH;

    /** No {@code long} has as many, so a server that accepts such a number pays for its digits and not for its value. */
    public static final int MANY_DIGITS = 24;

    /** Any but {@link #DEPTH}, which every container has as well. */
    public static Optional<Extent> of(JsonNode value) {
        return Optional.ofNullable(
                switch (value.getNodeType()) {
                    case STRING -> LENGTH;
                    case NUMBER -> value.decimalValue().precision() >= MANY_DIGITS ? DIGITS : VALUE;
                    case ARRAY -> ITEMS;
                    case OBJECT -> PROPERTIES;
                    default -> null;
                });
    }

    public boolean appliesTo(JsonNode value) {
        return this == DEPTH ? value.isContainerNode() : of(value).equals(Optional.of(this));
    }

    public long sizeOf(JsonNode value) {
        return switch (this) {
            case VALUE -> (long) Math.abs(value.doubleValue());
            case LENGTH -> value.asText().length();
            case DIGITS -> value.decimalValue().precision();
            case ITEMS, PROPERTIES -> value.size();
            case DEPTH -> JsonValues.depth(value);
        };
    }

    /** The value at about this size, as far as the schema's bounds go. */
    public JsonNode resize(JsonNode value, long size, Schema schema) {
        Schema.Range range = schema.range();
        int count = (int) Math.max(range.least(), Math.min((double) size, range.most()));
        return switch (this) {
            case VALUE -> number(value.doubleValue() < 0 ? -size : size, schema);
            case LENGTH -> TextNode.valueOf(RepeatedText.of(value.asText()).resized(count));
            case DIGITS -> digits((int) size);
            case ITEMS -> items(value, count, schema);
            case PROPERTIES -> properties(value, (int) size);
            case DEPTH -> Nesting.resize(value, (int) size);
        };
    }

    /** The nearest whole number that the schema allows. */
    public static JsonNode number(long wanted, Schema schema) {
        double value = Math.max(
                Math.ceil(schema.range().least()),
                Math.min((double) wanted, Math.floor(schema.range().most())));
        double step = schema.step() == 0 ? 1 : schema.step();
        BigDecimal steps = BigDecimal.valueOf((long) (value / step));
        return JsonValues.number(steps.multiply(BigDecimal.valueOf(step)).stripTrailingZeros());
    }

    public static JsonNode digits(int count) {
        return JsonValues.parse("1." + "1".repeat(Math.max(1, count - 1))).orElseThrow();
    }

    private static JsonNode items(JsonNode array, int count, Schema schema) {
        ArrayNode resized = JsonNodeFactory.instance.arrayNode();
        for (int i = 0; i < count; i++) {
            JsonNode item = array.isEmpty() ? resized.numberNode(1) : array.get(i % array.size());
            resized.add(i >= array.size() && schema.hasUniqueItems() ? numbered(item, i) : item);
        }
        return resized;
    }

    /** A copy that differs from its original and from copies with other numbers. */
    public static JsonNode numbered(JsonNode value, int number) {
        if (value.isNumber()) {
            return JsonValues.number(value.decimalValue().add(BigDecimal.valueOf(number)));
        }
        if (value instanceof ObjectNode object && !object.isEmpty()) {
            String key = object.fieldNames().next();
            ObjectNode copy = object.objectNode().setAll(object);
            return copy.set(key, numbered(object.get(key), number));
        }
        return value.isTextual() ? TextNode.valueOf(value.asText() + number) : value;
    }

    private static JsonNode properties(JsonNode object, int count) {
        ObjectNode resized = JsonNodeFactory.instance.objectNode();
        List<Map.Entry<String, JsonNode>> given = List.copyOf(object.properties());
        for (int i = 0; i < count; i++) {
            if (i < given.size()) {
                resized.set(given.get(i).getKey(), given.get(i).getValue());
            } else {
                resized.put("k" + i, 1);
            }
        }
        return resized;
    }
}
