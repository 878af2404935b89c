package dev.sonde.http.format.postman;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.Setting;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.ToolVariables;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.secret.KnownSecrets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {{variables}} that hold at one place in a Postman collection.
 *
 * @param scripted the names of those that a script sets
 */
public record PostmanVariables(
        Map<String, String> environment, Map<String, String> scoped, Set<String> scripted, RequestCollector collector) {
    private static final String NAME = "[\\p{L}\\p{N}_$ .:-]{1,200}+";
    private static final Pattern REFERENCE = Pattern.compile("\\{\\{(" + NAME + ")}}");
    private static final Pattern ORIGIN =
            Pattern.compile("^(?:(?:https?|\\{\\{" + NAME + "}})://)?\\{\\{(" + NAME + ")}}[^/?]*+");
    private static final Pattern ASSIGNMENT = Pattern.compile("\\.set(?:\\w*Variable)?\\(\\s*+[\"'`](" + NAME + ")");

    /** Postman's dynamic variables by words in their names; the first that matches gives the value. */
    private static final List<Map.Entry<Pattern, String>> DYNAMIC = Stream.of(
                    Map.entry("guid|UUID", ToolVariables.SOME_UUID),
                    Map.entry("isoTimestamp|Date", "2024-01-15T12:00:00.000Z"),
                    Map.entry("timestamp", "1705320000"),
                    Map.entry("Int$|Price|Amount|Latitude|Longitude|BankAccount$", "42"),
                    Map.entry("Boolean", "true"),
                    Map.entry("Email", "sample@example.com"),
                    Map.entry("Url|Image", "https://example.com/"),
                    Map.entry("IPV6", "2001:db8::1"),
                    Map.entry("IP$", "192.0.2.1"),
                    Map.entry("Phone", "202-555-0100"),
                    Map.entry("AlphaNumeric", "a"),
                    Map.entry("^\\$random", "sample"))
            .map(rule -> Map.entry(Pattern.compile(rule.getKey()), rule.getValue()))
            .toList();

    PostmanVariables(JsonNode collection, Map<String, String> environment, RequestCollector collector) {
        this(environment, Map.of(), new HashSet<>(), collector);
        for (JsonNode script : collection.findValues("exec")) {
            (script.isArray() ? script.valueStream() : Stream.of(script))
                    .flatMap(line -> ASSIGNMENT.matcher(line.asText()).results())
                    .forEach(found -> scripted.add(found.group(1)));
        }
    }

    /** The entries of a list of variables or attributes that are switched on. */
    public static Map<String, String> of(JsonNode list) {
        Map<String, String> values = new HashMap<>();
        enabled(list)
                .forEach(entry -> values.put(
                        entry.path("key").asText(entry.path("id").asText()),
                        entry.path("value").asText("")));
        return values;
    }

    static List<JsonNode> enabled(JsonNode list) {
        return list.valueStream()
                .filter(entry -> !entry.path("disabled").asBoolean()
                        && entry.path("enabled").asBoolean(true))
                .toList();
    }

    /** With the variables of a collection, folder or request. An environment's still come first. */
    PostmanVariables within(JsonNode item) {
        if (item.path("variable").isEmpty()) {
            return this;
        }
        Map<String, String> inner = new HashMap<>(scoped);
        inner.putAll(of(item.path("variable")));
        return new PostmanVariables(environment, inner, scripted, collector);
    }

    String fill(String text) {
        return ToolVariables.expand(text, REFERENCE, this::valueOf);
    }

    String fill(JsonNode text) {
        return fill(text.asText(""));
    }

    /** A URL whose host is a variable without a value becomes a path. */
    String fillUrl(String url) {
        Matcher origin = ORIGIN.matcher(url.strip());
        if (origin.lookingAt() && defined(origin.group(1).strip()).isEmpty()) {
            collector.note("{{" + origin.group(1) + "}} has no value, so the requests that start with it go to "
                    + Setting.URL + "." + " Give the environment file too if it holds a base path.");
            String rest = fill(url.strip().substring(origin.end()));
            return rest.startsWith("/") ? rest : "/" + rest;
        }
        return fill(url);
    }

    private String defined(String name) {
        return environment.getOrDefault(name, scoped.getOrDefault(name, ""));
    }

    private String valueOf(String name) {
        String value = defined(name);
        boolean declared = environment.containsKey(name) || scoped.containsKey(name);
        // Exports leave secrets, and what scripts set, empty.
        if (!value.isEmpty() || (declared && !scripted.contains(name) && !Secrets.isSecret(name))) {
            return value;
        }
        String cause = scripted.contains(name)
                ? " is set by a script, which Sonde does not run"
                : " has no value in the collection or an environment file";
        return DYNAMIC.stream()
                .filter(rule ->
                        name.startsWith("$") && rule.getKey().matcher(name).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(() -> ToolVariables.unresolved(name, "{{" + name + "}}" + cause, collector));
    }

    /** The values of a Postman file's variables that have the type "secret" or a secret's name. */
    public static KnownSecrets secretsIn(JsonNode root) {
        return KnownSecrets.NONE.withValues(Stream.of("values", "variable")
                .flatMap(list -> root.findValues(list).stream())
                .flatMap(JsonNode::valueStream)
                .filter(one -> one.path("type").asText().equals("secret")
                        || Secrets.isSecret(one.path("key").asText("")))
                .map(one -> one.path("value").asText(""))
                .toList());
    }
}
