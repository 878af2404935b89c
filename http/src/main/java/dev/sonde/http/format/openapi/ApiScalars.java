package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.common.json.Json;
import dev.sonde.http.request.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Pattern;

/** Gives an unquoted example the type that its schema declares: 1.10 is text for a string, and 0x1F is 31 for a number. */
final class ApiScalars {
    private static final List<String> VALUES = List.of("example", "x-example", "examples", "default", "enum", "const");
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,100}|0x\\p{XDigit}{1,100}|0o[0-7]{1,100}");
    private static final Pattern FRACTION =
            Pattern.compile("[-+]?(\\d{1,100}(\\.\\d{0,100})?|\\.\\d{1,100})([eE][-+]?\\d{1,2})?");
    private static final Pattern YES = Pattern.compile("(?i)true|yes|on");
    private static final Pattern NO = Pattern.compile("(?i)false|no|off");

    private ApiScalars() {}

    /** Types, in place, the values that stand beside a type. The converter of version 2.0 would lose their spelling. */
    static void typeInPlace(JsonNode node) {
        if (node instanceof ObjectNode schema) {
            JsonNode type =
                    schema.path("type").asText().equals("array") ? schema.at("/items/type") : schema.path("type");
            for (Schema.Type known : Schema.Type.values()) {
                if (known.name().equalsIgnoreCase(type.asText())) {
                    VALUES.stream().filter(schema::has).forEach(key -> schema.set(key, each(schema.get(key), known)));
                }
            }
        }
        node.propertyStream()
                .filter(property -> !property.getKey().equals("example"))
                .forEach(property -> typeInPlace(property.getValue()));
        if (node.isArray()) {
            node.forEach(ApiScalars::typeInPlace);
        }
    }

    /** A copy in which each part has the type of its own schema. */
    static JsonNode typed(JsonNode value, ApiSchema schema) {
        if (value.isObject()) {
            ObjectNode object = Json.EXACT.createObjectNode();
            value.properties()
                    .forEach(field -> object.set(
                            field.getKey(),
                            schema.member(field.getKey())
                                    .map(member -> typed(field.getValue(), member))
                                    .orElse(field.getValue())));
            return object;
        }
        if (value.isArray()) {
            ArrayNode array = Json.EXACT.createArrayNode();
            for (JsonNode item : value) {
                JsonNode place = schema.first("prefixItems").path(array.size());
                array.add(typed(
                        item, schema.child(List.of(place.isMissingNode() ? schema.first("items") : place), item)));
            }
            return array;
        }
        return scalar(value, schema.type());
    }

    private static JsonNode each(JsonNode value, Schema.Type type) {
        List<JsonNode> items = value.valueStream().map(one -> scalar(one, type)).toList();
        return value.isArray() ? Json.EXACT.createArrayNode().addAll(items) : scalar(value, type);
    }

    private static JsonNode scalar(JsonNode value, Schema.Type type) {
        if (!value.isValueNode() || value.isNull()) {
            return value;
        }
        String text = value.asText();
        return switch (type) {
            case STRING -> TextNode.valueOf(text);
            case INTEGER, NUMBER -> value.isTextual() ? number(value) : value;
            case BOOLEAN ->
                YES.matcher(text).matches()
                        ? BooleanNode.TRUE
                        : NO.matcher(text).matches() ? BooleanNode.FALSE : value;
            case ARRAY, OBJECT, ANY -> value;
        };
    }

    /** As YAML 1.2 reads it, in which 010 is ten. */
    private static JsonNode number(JsonNode value) {
        String text = value.asText();
        if (WHOLE.matcher(text).matches()) {
            int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
            return JsonNodeFactory.instance.numberNode(new BigInteger(text.substring(radix == 10 ? 0 : 2), radix));
        }
        return FRACTION.matcher(text).matches() ? DecimalNode.valueOf(new BigDecimal(text)) : value;
    }
}
