package dev.sonde.http.format.postman;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.format.ToolVariables;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Url;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Postman collection of version 2.0 or 2.1. Scripts are not run. */
public final class PostmanReader {
    private static final Pattern PATH_VARIABLE = Pattern.compile("(?<=/):([\\w-]++)");

    private final JsonNode collection;
    private final RequestCollector collector;
    private final PostmanVariables outermost;

    public PostmanReader(Path file, JsonNode collection, Map<String, String> environment) {
        this.collection = collection;
        collector = new RequestCollector(file);
        outermost = new PostmanVariables(collection, environment, collector);
    }

    public ReadRequests read() {
        visit(collection, "", outermost, MissingNode.getInstance());
        return collector.as(Format.POSTMAN_COLLECTION);
    }

    private void visit(JsonNode item, String position, PostmanVariables outer, JsonNode outerAuth) {
        PostmanVariables variables = outer.within(item);
        JsonNode auth = inherit(item.path("request"), inherit(item, outerAuth));
        if (item.path("item").isArray()) {
            for (JsonNode child : item.path("item")) {
                String name = child.path("name").asText("unnamed item");
                visit(child, position + (position.isEmpty() ? ", " : " / ") + name, variables, auth);
            }
        } else if (item.hasNonNull("request")) {
            collector.add(position, () -> request(item.path("request"), variables, auth));
        } else {
            collector.skip(position, "it is neither a request nor a folder");
        }
    }

    private static JsonNode inherit(JsonNode owner, JsonNode outer) {
        return owner.path("auth").path("type").asText("inherit").equals("inherit") ? outer : owner.path("auth");
    }

    private Request request(JsonNode request, PostmanVariables variables, JsonNode auth) {
        JsonNode url = request.isTextual() ? request : request.path("url");
        RequestDraft draft =
                new RequestDraft(variables.fill(request.path("method").asText("GET")), url(url, variables));
        if (hasParts(url)) {
            draft.addQuery(PostmanVariables.enabled(url.path("query")).stream()
                    .map(field -> variables.fill(field.path("key"))
                            + (field.hasNonNull("value")
                                    ? "=" + variables.fill(field.path("value")).replace("&", "%26")
                                    : ""))
                    .filter(field -> !field.isEmpty())
                    .collect(joining("&")));
        }
        JsonNode headers = request.path("header");
        if (headers.isTextual()) {
            variables
                    .fill(headers)
                    .lines()
                    .map(line -> line.split(":", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> draft.addHeader(pair[0], pair[1]));
        }
        PostmanVariables.enabled(headers)
                .forEach(header ->
                        draft.addHeader(variables.fill(header.path("key")), variables.fill(header.path("value"))));
        KnownSecrets declared = authorize(draft, auth, variables);
        new PostmanBody(variables, collector).put(request.path("body"), draft);
        return draft.build().withSecrets(declared);
    }

    /** Postman sends a URL's parts; "raw" is what its editor shows. */
    private static boolean hasParts(JsonNode url) {
        return url.has("host") || (url.has("path") && !url.has("raw"));
    }

    private String url(JsonNode url, PostmanVariables variables) {
        String text = url.isTextual() ? url.asText() : url.path("raw").asText("");
        if (hasParts(url)) {
            String path = joined(url.path("path"), "/");
            text = (url.hasNonNull("protocol") ? url.path("protocol").asText() + "://" : "")
                    + joined(url.path("host"), ".")
                    + (url.path("port").asText("").isEmpty()
                            ? ""
                            : ":" + url.path("port").asText())
                    + (path.startsWith("/") || path.isEmpty() ? path : "/" + path);
        }
        Map<String, String> given = PostmanVariables.of(url.path("variable"));
        String[] pathAndQuery = variables.fillUrl(text).split("\\?", 2);
        pathAndQuery[0] = PATH_VARIABLE.matcher(pathAndQuery[0]).replaceAll(found -> {
            String value = variables.fill(given.getOrDefault(found.group(1), ""));
            return Matcher.quoteReplacement(
                    value.isEmpty()
                            ? ToolVariables.unresolved(
                                    found.group(1), "The path variable " + found.group() + " has no value", collector)
                            : value.replace("?", "%3F").replace("#", "%23"));
        });
        return String.join("?", pathAndQuery);
    }

    private static String joined(JsonNode parts, String separator) {
        return parts.isArray()
                ? parts.valueStream()
                        .map(part -> (part.isObject() ? part.path("value") : part).asText(""))
                        .collect(joining(separator))
                : parts.asText("");
    }

    /** Returns what the authentication declares secret. */
    private KnownSecrets authorize(RequestDraft draft, JsonNode auth, PostmanVariables variables) {
        String type = auth.path("type").asText("noauth");
        JsonNode settings = auth.path(type);
        // Version 2.1 lists the attributes, and 2.0 has an object.
        UnaryOperator<String> setting = name -> variables.fill(
                settings.isArray()
                        ? PostmanVariables.of(settings).getOrDefault(name, "")
                        : settings.path(name).asText(""));
        switch (type) {
            case "noauth" -> {}
            case "basic" -> draft.basicAuth(setting.apply("username") + ":" + setting.apply("password"));
            case "bearer", "oauth2" -> {
                String token = setting.apply(type.equals("bearer") ? "token" : "accessToken");
                draft.setHeader(
                        "Authorization",
                        "Bearer "
                                + (token.isEmpty()
                                        ? ToolVariables.unresolved(
                                                "token", "The " + type + " token is not in the collection", collector)
                                        : token));
            }
            case "apikey" -> {
                if (setting.apply("in").equals("query")) {
                    draft.addQuery(Url.encode(setting.apply("key")) + "=" + Url.encode(setting.apply("value")));
                } else {
                    draft.setHeader(setting.apply("key"), setting.apply("value"));
                }
                return KnownSecrets.NONE.withNames(List.of(setting.apply("key")));
            }
            default -> collector.note("Sonde cannot do " + type + " authentication, so those requests go without it.");
        }
        return KnownSecrets.NONE;
    }
}
