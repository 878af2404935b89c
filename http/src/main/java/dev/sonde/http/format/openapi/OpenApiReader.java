package dev.sonde.http.format.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.common.InputException;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestSchema;
import dev.sonde.http.request.Schema;
import dev.sonde.http.text.Url;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes one request of each operation in an OpenAPI 2.0 to 3.2 description. Its URL is a path on --url. */
public final class OpenApiReader {
    private static final Pattern PLACE = Pattern.compile("path|query|querystring|header|cookie|body|formData");
    private static final Pattern TEMPLATE = Pattern.compile("\\{([^{}/]++)}");

    /** The specification says to ignore parameters for these headers. */
    private static final Pattern RESERVED = Pattern.compile("(?i)Accept|Content-Type|Authorization");

    private final ApiDocument document;
    private final JsonNode written;
    private final RequestCollector collector;
    private final Set<String> wantedLogins = new TreeSet<>();

    public OpenApiReader(Path file, JsonNode root) {
        document = new ApiDocument(file, root);
        written = root;
        collector = new RequestCollector(file);
        root.findValues("parameters").stream()
                .flatMap(JsonNode::valueStream)
                .filter(one -> one.path("in").isTextual()
                        && !PLACE.matcher(one.path("in").asText()).matches())
                .forEach(one -> collector.skip(
                        ", parameter " + one.path("name").asText(),
                        "\"in: " + one.path("in").asText() + "\" is none of "
                                + PLACE.pattern().replace("|", ", ")));
    }

    public ReadRequests read() {
        written.path("x-ms-paths")
                .fieldNames()
                .forEachRemaining(path -> collector.skip(", " + path, "it is under x-ms-paths; move it to paths"));
        for (Map.Entry<String, JsonNode> path : document.root().path("paths").properties()) {
            if (!path.getKey().startsWith("x-")) {
                readPath(path.getKey(), path.getValue());
            }
        }
        document.root()
                .path("webhooks")
                .fieldNames()
                .forEachRemaining(name ->
                        collector.skip(", webhook " + name, "the application sends it, and does not answer it"));
        document.unresolved()
                .forEach(reference ->
                        collector.note("$ref " + reference + " is not in this file, and Sonde opens no other."
                                + " A schema that it names allows any value."));
        if (!wantedLogins.isEmpty()) {
            collector.note("Some operations ask for credentials (" + String.join(", ", wantedLogins)
                    + "), and the description holds none. Give a login, a token or a header: see docs/sessions.md.");
        }
        return collector.as(Format.OPENAPI);
    }

    private void readPath(String path, JsonNode given) {
        ApiOperations operations = new ApiOperations(document, collector);
        JsonNode item;
        try {
            item = operations.item(given);
        } catch (InputException e) {
            collector.skip(", " + path, String.valueOf(e.getMessage()));
            return;
        }
        operations
                .of(path, item)
                .forEach((method, operation) ->
                        collector.add(", " + method + " " + path, () -> request(method, path, item, operation)));
    }

    private Request request(String method, String path, JsonNode item, JsonNode operation) {
        Map<List<String>, JsonNode> parameters = new LinkedHashMap<>();
        Stream.of(item, operation)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(document::resolve)
                .forEach(one -> parameters.put(
                        List.of(one.path("in").asText(), one.path("name").asText()), one));
        Map<Integer, RequestSchema.Parameter> segments = new HashMap<>();
        String template = basePath(operation, item) + (path.startsWith("/") ? path : "/" + path);
        RequestDraft draft = new RequestDraft(method, fillPath(template, parameters, segments));
        Map<String, Schema> query = new HashMap<>();
        Set<String> required = new HashSet<>();
        List<String> cookies = new ArrayList<>();
        parameters.forEach((key, described) -> {
            String place = key.get(0);
            String name = key.get(1);
            boolean needed = described.path("required").asBoolean();
            // An invented credential would only be refused, and invented headers change caching and the like.
            if (place.equals("query")
                    && (needed
                            || !(Secrets.isSecret(name)
                                    || described.path("deprecated").asBoolean()))) {
                draft.addQuery(
                        String.join("&", parameter(name, described, "form").pairs(query)));
                if (needed) {
                    required.add(name);
                }
            } else if (place.equals("querystring")) {
                draft.addQuery(new ApiBody(document, collector).query(described, query));
            } else if (place.equals("header")
                    && needed
                    && !RESERVED.matcher(name).matches()) {
                draft.addHeader(name, parameter(name, described, "simple").inline(text -> text));
            } else if (place.equals("cookie") && needed) {
                cookies.addAll(parameter(name, described, "form").pairs(new HashMap<>()));
            }
        });
        draft.defaultHeader("Cookie", String.join("; ", cookies));
        secure(operation, draft);
        Schema body = new ApiBody(document, collector).put(operation.path("requestBody"), draft);
        return draft.build(new RequestSchema(segments, new WireSchemas.Fields(query, required), body));
    }

    private String fillPath(
            String template, Map<List<String>, JsonNode> parameters, Map<Integer, RequestSchema.Parameter> schemas) {
        String[] segments = template.substring(1).split("/", -1);
        for (int i = 0; i < segments.length; i++) {
            int index = i;
            String segment = segments[i];
            List<ApiParameter> used = new ArrayList<>();
            segments[i] = TEMPLATE.matcher(segment).replaceAll(found -> {
                JsonNode described =
                        parameters.getOrDefault(List.of("path", found.group(1)), MissingNode.getInstance());
                ApiParameter parameter = parameter(found.group(1), described, "simple");
                used.add(parameter);
                return Matcher.quoteReplacement(parameter.inline(Url::encode));
            });
            used.stream()
                    .findFirst()
                    .ifPresent(first -> schemas.put(
                            index,
                            new RequestSchema.Parameter(
                                    first.name(),
                                    TEMPLATE.matcher(segment).matches()
                                            ? first.segmentSchema()
                                            : new WireSchemas.Fixed(Url.decode(segments[index])))));
        }
        return "/" + String.join("/", segments);
    }

    private ApiParameter parameter(String name, JsonNode described, String usualStyle) {
        Optional<JsonNode> media =
                described.path("content").valueStream().findFirst().map(document::resolve);
        JsonNode value = ApiValues.of(document, media.orElse(described), collector);
        if (media.isPresent()) {
            String text = ApiParameter.text(value);
            return new ApiParameter(name, usualStyle, false, TextNode.valueOf(text), new WireSchemas.Fixed(text));
        }
        return ApiParameter.of(
                name, described, usualStyle, value, ApiSchema.of(document, described.path("schema"), value));
    }

    /** The path of the first server. Its host is where the API was published, and not where it is under test. */
    private String basePath(JsonNode operation, JsonNode item) {
        JsonNode server = Stream.of(operation, item, document.root())
                .map(owner -> owner.path("servers").path(0))
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance());
        String url = TEMPLATE.matcher(server.path("url").asText("").strip())
                .replaceAll(found -> Matcher.quoteReplacement(server.path("variables")
                        .path(found.group(1))
                        .path("default")
                        .asText("")));
        String path =
                url.replaceFirst("^(?:[^/]*+//[^/]*+|[^/]*[.:][^/]*+)", "").replaceFirst("/$", "");
        return path.isEmpty() || path.startsWith("/") ? path : "/" + path;
    }

    /** Headers and cookies are for a session to give. No option adds to a query, so a key there is a placeholder. */
    private void secure(JsonNode operation, RequestDraft draft) {
        JsonNode ways = (operation.has("security") ? operation : document.root()).path("security");
        if (ways.valueStream().anyMatch(JsonNode::isEmpty)) {
            return;
        }
        ways.path(0).fieldNames().forEachRemaining(name -> {
            JsonNode scheme =
                    document.root().path("components").path("securitySchemes").path(name);
            if (scheme.path("in").asText().equals("query")) {
                String variable =
                        RequestDraft.environmentName(scheme.path("name").asText());
                draft.addQuery(Url.encode(scheme.path("name").asText()) + "=" + RequestDraft.fromEnvironment(variable));
                collector.note("The API key " + name + " is taken from the environment variable " + variable + ".");
            } else {
                wantedLogins.add(name);
            }
        });
    }
}
