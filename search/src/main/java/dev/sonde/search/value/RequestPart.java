package dev.sonde.search.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.BodySyntax;
import dev.sonde.http.request.OpaqueBytes;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestSchema;
import dev.sonde.http.request.Schema;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One part of a request that holds a value: a path segment, a parameter of the query or of a form, or a whole body.
 *
 * @param write puts another value there
 */
record RequestPart(Field field, JsonNode value, boolean optional, BiFunction<Request, JsonNode, Request> write) {
    private static final Pattern VALUE_SEGMENT = Pattern.compile("\\d++|[^;]*%[^;]*");

    /**
     * Credentials and placeholders are in none. Nor is what a write is aimed at, since another id there would change or
     * delete something that the user never named.
     */
    static List<RequestPart> of(Request request) {
        List<RequestPart> slots = new ArrayList<>();
        if (request.method().equals("DELETE") || request.namedChange().isPresent()) {
            return slots;
        }
        if (!request.isWrite()) {
            slots.addAll(segments(request));
        }
        slots.addAll(pairs("?", request, request.schema().query(), RequestPart::query, RequestPart::withQuery));
        // In opaque bytes, nothing tells a size from a password or the id of a write.
        request.body()
                .text()
                .filter(text -> !text.isEmpty() && !OpaqueBytes.isWholeBodyOf(request))
                .ifPresent(text -> slots.addAll(body(request, text)));
        return slots.stream()
                .filter(slot -> slot.field.nests() || !RequestValues.isFixed(request, slot.field.name(), slot.value))
                .filter(slot -> Conformance.hasType(slot.field.schema(), slot.value))
                .toList();
    }

    private static List<RequestPart> segments(Request request) {
        List<RequestPart> slots = new ArrayList<>();
        String[] segments = request.parsedUrl().path().substring(1).split("/", -1);
        boolean described = !request.schema().withVariables(Map.of()).equals(RequestSchema.NONE);
        for (int i = 0; i < segments.length; i++) {
            RequestSchema.Parameter parameter = request.schema().segments().get(i);
            if (parameter == null
                    && !described
                    && VALUE_SEGMENT.matcher(segments[i]).matches()) {
                parameter = new RequestSchema.Parameter("path segment " + (i + 1), Schema.ANY);
            }
            if (parameter != null) {
                int index = i;
                slots.add(new RequestPart(
                        new Field(parameter.name(), List.of("/" + i), parameter.schema(), false),
                        JsonValues.scalar(Url.decode(segments[i]), parameter.schema()),
                        false,
                        (to, value) -> withSegment(to, index, value.asText())));
            }
        }
        return slots;
    }

    private static Request withSegment(Request request, int index, String text) {
        // These would be another route, not another value.
        if (text.isEmpty() || text.contains("/") || text.contains("\\") || text.matches("\\.\\.?(;.*)?")) {
            return request;
        }
        Url url = request.parsedUrl();
        String[] segments = url.path().substring(1).split("/", -1);
        segments[index] = Url.encode(text);
        return withTarget(request, "/" + String.join("/", segments), url.query());
    }

    private static FormPairs query(Request request) {
        return new FormPairs(request.parsedUrl().query());
    }

    private static Request withQuery(Request request, FormPairs query) {
        return withTarget(request, request.parsedUrl().path(), query.text());
    }

    private static Request withTarget(Request request, String path, String query) {
        Url url = request.parsedUrl();
        return request.withUrl(
                new Url(url.origin(), url.userInfo(), query.isEmpty() ? path : path + "?" + query).toString());
    }

    private static List<RequestPart> pairs(
            String prefix,
            Request request,
            Schema all,
            Function<Request, FormPairs> read,
            BiFunction<Request, FormPairs, Request> write) {
        List<RequestPart> slots = new ArrayList<>();
        Map<String, List<String>> byName = read.apply(request).values();
        byName.forEach((name, texts) -> all.property(name).ifPresent(schema -> {
            boolean many = texts.size() > 1 || schema.type() == Schema.Type.ARRAY;
            Optional<String> separator = List.of(",", "|").stream()
                    .filter(one -> many && texts.size() == 1 && texts.get(0).contains(one))
                    .findFirst();
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            separator
                    .map(one -> Arrays.asList(texts.get(0).split(Pattern.quote(one), -1)))
                    .orElse(texts)
                    .forEach(text -> items.add(JsonValues.scalar(text, many ? schema.item() : schema)));
            slots.add(new RequestPart(
                    new Field(name, List.of(prefix + name), schema, false),
                    many ? items : items.get(0),
                    !all.requires(name),
                    (to, value) -> write.apply(to, read.apply(to).with(name, texts(value, separator)))));
        }));
        return slots;
    }

    private static List<String> texts(JsonNode value, Optional<String> separator) {
        if (value.isValueNode()) {
            return List.of(value.asText());
        }
        List<String> texts = value.valueStream().map(JsonNode::asText).toList();
        return separator.isPresent() && !texts.isEmpty() ? List.of(String.join(separator.get(), texts)) : texts;
    }

    private static List<RequestPart> body(Request request, String text) {
        Schema schema = request.schema().body();
        BodySyntax syntax = BodySyntax.of(request);
        if (syntax == BodySyntax.FORM) {
            return pairs(
                    "&",
                    request,
                    schema,
                    from -> new FormPairs(from.body().text().orElse("")),
                    (to, form) -> to.withBody(Body.of(form.text())));
        }
        Optional<JsonNode> json = syntax == BodySyntax.JSON ? JsonValues.parse(text) : Optional.empty();
        Field field = new Field("body", List.of("body"), schema, json.isPresent());
        if (json.isPresent()) {
            return List.of(
                    new RequestPart(field, json.get(), false, (to, value) -> to.withBody(Body.of(value.toString()))));
        }
        return syntax == BodySyntax.MULTIPART
                ? List.of()
                : List.of(new RequestPart(
                        field, TextNode.valueOf(text), false, (to, value) -> to.withBody(Body.of(value.asText()))));
    }
}
