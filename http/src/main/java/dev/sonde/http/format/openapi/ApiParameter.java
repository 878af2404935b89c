package dev.sonde.http.format.openapi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.request.Schema;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A parameter or a form's field with its value, written in the style that OpenAPI prescribes for it. */
record ApiParameter(String name, String style, boolean explode, JsonNode value, Schema schema) {
    /** {@code description} is a parameter or an encoding: both may name a style. */
    static ApiParameter of(String name, JsonNode description, String usualStyle, JsonNode value, Schema schema) {
        String style = description.path("style").asText(usualStyle);
        return new ApiParameter(
                name, style, description.path("explode").asBoolean(style.equals("form")), value, schema);
    }

    static String text(JsonNode value) {
        return value.isContainerNode() ? value.toString() : value.asText("");
    }

    /** The styles of paths and headers: simple, label and matrix. */
    String inline(UnaryOperator<String> encode) {
        String prefix = style.equals("label") ? "." : style.equals("matrix") ? ";" : "";
        String named = style.equals("matrix") ? name + "=" : "";
        if (!explode || !value.isContainerNode()) {
            return prefix + named + flat().map(encode).collect(joining(","));
        }
        Stream<String> pieces = value.isArray()
                ? flat().map(item -> named + encode.apply(item))
                : value.propertyStream()
                        .map(entry -> encode.apply(entry.getKey()) + "=" + encode.apply(text(entry.getValue())));
        return prefix + pieces.collect(joining(prefix.isEmpty() ? "," : prefix));
    }

    /** What may stand in a path segment that holds only this parameter. */
    Schema segmentSchema() {
        return style.equals("simple") ? joinedSchema(",") : new WireSchemas.Fixed(inline(text -> text));
    }

    /** The styles of queries, forms and cookies, as encoded {@code name=value}. Each name's schema goes into {@code schemas}. */
    List<String> pairs(Map<String, Schema> schemas) {
        if (value.isObject() && (explode || style.equals("deepObject"))) {
            List<String> pairs = new ArrayList<>();
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                String inner = style.equals("deepObject") ? name + "[" + entry.getKey() + "]" : entry.getKey();
                Schema member = schema.property(entry.getKey()).orElse(Schema.ANY);
                pairs.addAll(new ApiParameter(inner, style, true, entry.getValue(), member).pairs(schemas));
            }
            return pairs;
        }
        String start = Url.encode(name) + "=";
        if (value.isArray() && explode) {
            schemas.put(name, schema);
            return flat().map(item -> start + Url.encode(item)).toList();
        }
        String separator = style.equals("spaceDelimited") ? " " : style.equals("pipeDelimited") ? "|" : ",";
        schemas.put(name, joinedSchema(separator));
        return List.of(
                start + flat().map(Url::encode).collect(joining(separator.equals(",") ? "," : Url.encode(separator))));
    }

    private Schema joinedSchema(String separator) {
        if (value.isObject()) {
            return new WireSchemas.Fixed(flat().collect(joining(separator)));
        }
        return schema.type() == Schema.Type.ARRAY ? new WireSchemas.Joined(schema, separator) : schema;
    }

    private Stream<String> flat() {
        if (value.isObject()) {
            return value.propertyStream().flatMap(entry -> Stream.of(entry.getKey(), text(entry.getValue())));
        }
        return (value.isArray() ? value.valueStream() : Stream.of(value)).map(ApiParameter::text);
    }
}
