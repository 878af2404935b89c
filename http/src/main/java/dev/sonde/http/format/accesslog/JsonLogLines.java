package dev.sonde.http.format.accesslog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.format.RepeatedJsonKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the request in a log line of JSON, under the names that servers and logging libraries commonly give it. */
final class JsonLogLines {
    // Nested names are joined, and compared by their letters in lower case. The earlier name wins.
    private static final List<String> METHOD =
            names("method requestmethod httpmethod httprequestmethod httprequestrequestmethod reqmethod verb");
    private static final List<String> TARGET = names(
            "requesturi urloriginal originalurl requesturl requestedurl httprequestrequesturl"
                    + " httpurl httptarget requrl url uri requesteduri requestpath urlpath httppath xenvoyoriginpath xenvoyoriginalpath path request");
    private static final List<String> QUERY = names("query querystring urlquery requestquery args");
    private static final List<String> REQUEST_LINE = names("request requestline requestedurl");
    private static final List<String> STATUS =
            names("status statuscode responsecode responsestatus httpstatus httpstatuscode"
                    + " httpresponsestatuscode httprequeststatus downstreamstatus resstatuscode");
    private static final List<String> BYTES =
            names("bodybytessent bytessent bytes size responsesize responsebytes contentlength"
                    + " httpresponsebodybytes httprequestresponsesize downstreamcontentsize");
    private static final List<String> TIME =
            names("requesttime duration durationms elapsedtime elapsed responsetime latency"
                    + " latencyms timetaken eventduration httprequestlatency");

    private final Map<String, String> fields = new HashMap<>();

    private JsonLogLines() {}

    static Optional<LogLine> parse(String line, long number, Consumer<String> ambiguous) {
        JsonLogLines entry = new JsonLogLines();
        try {
            JsonNode root = RepeatedJsonKeys.parse(line, (key, at) -> {
                if (Stream.of(METHOD, TARGET, QUERY, REQUEST_LINE).anyMatch(names -> names.contains(letters(key)))) {
                    ambiguous.accept(key);
                }
            });
            entry.collect("", root, 0);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
        return entry.request(number, ambiguous);
    }

    private Optional<LogLine> request(long number, Consumer<String> ambiguous) {
        String method = first(METHOD);
        String target = first(TARGET);
        if (!target.startsWith("/") || method.isEmpty()) {
            String[] words = first(REQUEST_LINE).split(" ", 3);
            method = words.length > 1 ? words[0] : method;
            target = words.length > 1 ? words[1] : target;
        }
        if (method.isEmpty()) {
            // Container runtimes wrap the server's own line.
            String inner = first(List.of("log", "message")).strip();
            return LogLine.parse(inner, number, ambiguous);
        }
        String query = first(QUERY);
        if (!query.isEmpty() && !target.contains("?")) {
            target += query.startsWith("?") ? query : "?" + query;
        }
        return LogLine.of(
                number,
                method.toUpperCase(Locale.ROOT),
                target,
                (int) number(STATUS),
                new LogFigures(number(BYTES), number(TIME)));
    }

    private void collect(String name, JsonNode node, int depth) {
        if (node.isValueNode() && !node.isNull()) {
            fields.putIfAbsent(name, node.asText().strip());
        } else if (depth < 4) {
            node.properties().forEach(field -> collect(name + letters(field.getKey()), field.getValue(), depth + 1));
        }
    }

    private String first(List<String> names) {
        for (String name : names) {
            String value = fields.getOrDefault(name, "");
            if (!value.isEmpty() && !value.equals("-")) {
                return value;
            }
        }
        return "";
    }

    private double number(List<String> names) {
        return LogFigures.amount(first(names));
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        name.chars().filter(Character::isLetter).forEach(c -> letters.append((char) Character.toLowerCase(c)));
        return letters.toString();
    }

    private static List<String> names(String words) {
        return List.of(words.split(" "));
    }
}
