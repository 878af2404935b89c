package dev.sonde.http.format.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.format.Multipart;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Schema;
import dev.sonde.http.text.Escaping;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes an operation's body, in the one of its media types that a search can best vary. */
record ApiBody(ApiDocument document, RequestCollector collector) {
    private static final List<String> PREFERRED =
            List.of("json", "*/*", "x-www-form-urlencoded", "multipart/", "text/plain", "xml", "");

    /** Returns the schema of what it put into the draft. */
    Schema put(JsonNode requestBody, RequestDraft draft) {
        JsonNode content = document.resolve(requestBody).path("content");
        Optional<String> chosen = PREFERRED.stream()
                .flatMap(kind -> content.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(type -> type.toLowerCase(Locale.ROOT).contains(kind)))
                .findFirst();
        if (chosen.isEmpty()) {
            return Schema.ANY;
        }
        String type = chosen.get().toLowerCase(Locale.ROOT);
        JsonNode media = document.resolve(content.path(chosen.get()));
        JsonNode value = ApiValues.of(document, media, collector);
        ApiSchema schema = ApiSchema.of(document, media.path("schema"), value);
        // Examples of objects are often given as text that is encoded already.
        boolean written = value.isTextual() && !schema.isPlain() && schema.type() != Schema.Type.ANY;
        if (type.contains("json") || type.contains("*/*")) {
            draft.body(
                    Body.of(written ? value.asText() : value.toString()),
                    type.contains("*") ? "application/json" : chosen.get());
        } else if (type.contains("x-www-form-urlencoded") && value.isObject()) {
            return form(media, value, schema, draft);
        } else if (type.startsWith("multipart/")) {
            draft.body(multipart(media, value, schema));
        } else if (type.contains("xml") && value.isContainerNode()) {
            String reference = media.at("/schema/$ref").asText("root");
            draft.body(Body.of(xml(reference.substring(reference.lastIndexOf('/') + 1), value, schema)), chosen.get());
            return Schema.ANY;
        } else {
            draft.body(
                    Body.of(ApiParameter.text(value)), type.contains("*") ? "application/octet-stream" : chosen.get());
        }
        return schema;
    }

    /** The whole query, where a parameter of OpenAPI 3.2 is "in: querystring". Its fields go into {@code schemas}. */
    String query(JsonNode parameter, Map<String, Schema> schemas) {
        JsonNode media = document.resolve(
                parameter.path("content").valueStream().findFirst().orElse(parameter));
        JsonNode value = ApiValues.of(document, media, collector);
        boolean form = parameter.path("content").has(RequestDraft.FORM);
        if (form && value.isObject()) {
            return pairs(media, value, ApiSchema.of(document, media.path("schema"), value), schemas);
        }
        return form ? value.asText("") : Url.encode(ApiParameter.text(value));
    }

    private static Schema form(JsonNode media, JsonNode value, ApiSchema schema, RequestDraft draft) {
        Map<String, Schema> fields = new HashMap<>();
        draft.body(Body.of(pairs(media, value, schema, fields)), RequestDraft.FORM);
        Set<String> required = new HashSet<>();
        value.propertyStream().map(Map.Entry::getKey).filter(schema::requires).forEach(required::add);
        return new WireSchemas.Fields(fields, required);
    }

    private static String pairs(JsonNode media, JsonNode value, ApiSchema schema, Map<String, Schema> fields) {
        List<String> pairs = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            String name = field.getKey();
            Schema member = schema.property(name).orElse(Schema.ANY);
            pairs.addAll(ApiParameter.of(name, media.path("encoding").path(name), "form", field.getValue(), member)
                    .pairs(fields));
        }
        return String.join("&", pairs);
    }

    private static Multipart multipart(JsonNode media, JsonNode value, ApiSchema schema) {
        Multipart parts = new Multipart();
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            String name = field.getKey();
            boolean many = field.getValue().isArray();
            boolean isFile = schema.member(name)
                    .map(member -> many ? member.item() : member)
                    .filter(one -> one.first("format").asText().equals("binary")
                            || one.first("contentMediaType").isTextual())
                    .isPresent();
            String named = media.path("encoding")
                    .path(name)
                    .path("contentType")
                    .asText("")
                    .split(",", 2)[0];
            String type = named.contains("*") ? "" : named;
            for (JsonNode one : many ? field.getValue() : List.of(field.getValue())) {
                byte[] bytes = ApiParameter.text(one).getBytes(UTF_8);
                if (isFile) {
                    parts.file(name, "sample.txt", type, bytes);
                } else {
                    parts.field(name, type.isEmpty() && one.isContainerNode() ? "application/json" : type, bytes);
                }
            }
        }
        return parts;
    }

    private static String xml(String usualName, JsonNode value, ApiSchema schema) {
        String name = schema.first("xml").path("name").asText(usualName);
        if (value.isArray()) {
            boolean wrapped = schema.first("xml").path("wrapped").asBoolean();
            String items = value.valueStream()
                    .map(item -> xml(usualName, item, schema.item()))
                    .collect(joining());
            return wrapped ? "<" + name + ">" + items + "</" + name + ">" : items;
        }
        StringBuilder attributes = new StringBuilder();
        StringBuilder inner = new StringBuilder(value.isObject() ? "" : escaped(value));
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            schema.member(field.getKey()).ifPresent(member -> {
                if (member.first("xml").path("attribute").asBoolean()) {
                    attributes.append(" " + member.first("xml").path("name").asText(field.getKey()) + "=\""
                            + escaped(field.getValue()) + "\"");
                } else {
                    inner.append(xml(field.getKey(), field.getValue(), member));
                }
            });
        }
        return "<" + name + attributes + ">" + inner + "</" + name + ">";
    }

    private static String escaped(JsonNode value) {
        return Escaping.escapeXml(value.asText(""));
    }
}
