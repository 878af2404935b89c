package dev.sonde.http.format.postman;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.common.InputException;
import dev.sonde.http.format.Multipart;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.request.Body;
import dev.sonde.http.text.Url;
import java.util.stream.Stream;

/** Makes the body of a Postman request in each of its modes. */
record PostmanBody(PostmanVariables variables, RequestCollector collector) {

    void put(JsonNode body, RequestDraft draft) {
        String mode = body.path("disabled").asBoolean() ? "" : body.path("mode").asText("");
        JsonNode content = body.path(mode);
        switch (mode) {
            case "", "none" -> {}
            case "raw" -> draft.body(Body.of(variables.fill(content)), typeOfRaw(body));
            case "urlencoded" -> draft.body(Body.of(form(content)), RequestDraft.FORM);
            case "formdata" -> draft.body(multipart(content));
            case "file" ->
                draft.body(
                        content.hasNonNull("content")
                                ? Body.of(variables.fill(content.path("content")))
                                : Body.of(file(content.path("src"))),
                        "application/octet-stream");
            case "graphql" -> draft.body(Body.of(graphql(content)), "application/json");
            default -> throw new InputException("Sonde does not know its body mode " + mode);
        }
    }

    private static String typeOfRaw(JsonNode body) {
        String language = body.at("/options/raw/language").asText();
        return switch (language) {
            case "json", "xml", "javascript" -> "application/" + language;
            case "html" -> "text/html";
            default -> "text/plain";
        };
    }

    private String form(JsonNode fields) {
        return fields.isTextual()
                ? variables.fill(fields)
                : PostmanVariables.enabled(fields).stream()
                        .map(field -> Url.encode(variables.fill(field.path("key"))) + "="
                                + Url.encode(variables.fill(field.path("value"))))
                        .collect(joining("&"));
    }

    private Multipart multipart(JsonNode fields) {
        Multipart parts = new Multipart();
        for (JsonNode field : PostmanVariables.enabled(fields)) {
            String name = variables.fill(field.path("key"));
            String type = field.path("contentType").asText("");
            JsonNode source = field.path("src");
            if (field.path("type").asText().equals("file")) {
                (source.isArray() ? source.valueStream() : Stream.of(source))
                        .forEach(path -> parts.file(name, variables.fill(path), type, file(path)));
            } else {
                parts.field(name, type, variables.fill(field.path("value")).getBytes(UTF_8));
            }
        }
        return parts;
    }

    private byte[] file(JsonNode path) {
        return path.asText("").isEmpty() ? new byte[0] : collector.attachment(variables.fill(path));
    }

    private String graphql(JsonNode content) {
        JsonNode given = content.path("variables");
        String values = variables
                .fill(given.isObject() ? given.toString() : given.asText(""))
                .strip();
        return "{\"query\":" + TextNode.valueOf(variables.fill(content.path("query")))
                + (values.isEmpty() ? "" : ",\"variables\":" + values) + "}";
    }
}
