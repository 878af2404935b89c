package dev.sonde.search.rules;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.json.Json;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.BodySyntax;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Url;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Measures the values in a request's query and body, leaving out secrets and all that is nested in one. */
final class Parameters {
    private static final int MAX_PARTS = 32;
    private static final int MAX_DEPTH = 8;

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

    private final Feature.Route route;
    private final KnownSecrets secrets;
    private final Map<Feature, Double> marks = new LinkedHashMap<>();

    private Parameters(Feature.Route route, KnownSecrets secrets) {
        this.secrets = secrets;
        this.route = route;
    }

    static Map<Feature, Double> of(Request request, Feature.Route route) {
        Parameters parameters = new Parameters(route, Secrets.of(request));
        parameters.form(request.parsedUrl().query());
        if (request.body().size() > 0) {
            request.body().text().ifPresent(text -> parameters.body(BodySyntax.of(request), text));
            parameters.marks.put(new Feature.Greatest(route, "a body", " bytes"), (double)
                    request.body().size());
        }
        return parameters.marks;
    }

    private void body(BodySyntax syntax, String text) {
        if (syntax == BodySyntax.FORM) {
            form(text);
        } else if (syntax == BodySyntax.JSON) {
            try {
                json("", Json.STANDARD.readTree(text), 0);
            } catch (JsonProcessingException malformed) {
                // A malformed body is a fair input, and still has a size.
            }
        }
    }

    private void form(String text) {
        for (String field : text.split("&", -1)) {
            int equals = field.indexOf('=');
            if (equals > 0 && !Secrets.isSecret(field.substring(0, equals))) {
                value(Url.decode(field.substring(0, equals)), Url.decode(field.substring(equals + 1)));
            }
        }
    }

    private void json(String name, JsonNode node, int depth) {
        if (depth > MAX_DEPTH) {
            return;
        }
        if (node.isObject()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                if (!Secrets.isSecret(field.getKey())) {
                    json((name.isEmpty() ? "" : name + ".") + field.getKey(), field.getValue(), depth + 1);
                }
            }
        } else if (node.isArray()) {
            mark(name, " items", node.size());
            node.forEach(item -> json(name + "[]", item, depth + 1));
        } else if (node.isNumber() && !secrets.occurIn(node.asText()) && Double.isFinite(node.asDouble())) {
            mark(name, "", node.asDouble());
        } else if (node.isTextual()) {
            value(name, node.asText());
        }
    }

    private void value(String name, String text) {
        if (secrets.values().contains(text)) {
            return;
        }
        if (NUMBER.matcher(text).matches()) {
            mark(name, "", Double.parseDouble(text));
        } else {
            mark(name, " characters", text.length());
        }
    }

    private void mark(String name, String unit, double amount) {
        Feature part = new Feature.Greatest(route, name.isEmpty() ? "a body" : RequestFeatures.printable(name), unit);
        if (!secrets.occurIn(name) && (marks.size() < MAX_PARTS || marks.containsKey(part))) {
            marks.merge(part, amount, Math::max);
        }
    }
}
