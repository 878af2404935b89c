package dev.sonde.http.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sonde.common.json.Json;
import dev.sonde.http.format.accesslog.LogLine;
import dev.sonde.http.format.curl.CurlReader;
import java.util.List;
import java.util.regex.Pattern;

/** How a file is written, as far as its beginning shows. That is enough to know whether it must be streamed. */
enum Syntax {
    JSON,
    YAML,
    XML,
    SHELL,
    LOG,
    LIST;

    static final int HEAD_BYTES = 1 << 18;

    private static final Pattern NO_CONTENT = Pattern.compile("\\s*+(?:$|#|//|```)");
    private static final Pattern JSON_START = Pattern.compile("\\{(?!\\{)|\\[\\s*+(?:[{\"]|$)");
    private static final Pattern XML_START = Pattern.compile("<(?:[?!]|jmeterTestPlan)");
    private static final Pattern YAML_KEY = Pattern.compile("[\"']?(?:openapi|swagger|info|components|paths|servers"
            + "|tags|basePath|consumes|definitions|externalDocs)[\"']?\\h*+:");
    private static final Pattern LISTED =
            Pattern.compile("(?i)\"?(?:[a-z]++\\h++)?(?:https?://|/(?!/)|localhost:\\d++/)");

    /** The first line that only one syntax allows decides, so that a title or junk before it does no harm. */
    static Syntax of(String head) {
        List<String> lines = head.lines()
                .filter(line -> !NO_CONTENT.matcher(line).lookingAt())
                .toList();
        boolean json =
                !lines.isEmpty() && JSON_START.matcher(lines.get(0).strip()).lookingAt();
        boolean damagedLog = lines.size() > 1
                && lines.get(0).startsWith("{\"")
                && LogLine.parse(lines.get(1), 0).isPresent();
        if (json && !isWholeJson(lines.get(0)) && !damagedLog) {
            return JSON;
        }
        for (String line : lines) {
            String text = line.strip();

            if (CurlReader.COMMAND.matcher(text).lookingAt()) {
                return SHELL;
            } else if (XML_START.matcher(text).lookingAt()) {
                return XML;
            } else if (YAML_KEY.matcher(line).lookingAt()) {
                return YAML;
            } else if (LogLine.parse(text, 0).isPresent()) {
                return LOG;
            } else if (LISTED.matcher(text).lookingAt()) {
                break;
            }
        }
        return json ? JSON : LIST;
    }

    private static boolean isWholeJson(String line) {
        try {
            return Json.EXACT.readTree(line).isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }
}
