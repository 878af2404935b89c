package dev.sonde.http.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.request.Header;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * The CSRF tokens and session ids that one answer hands out.
 *
 * @param csrf by the name of the field, meta tag or header
 * @param field the name of the form field that takes a token, or empty
 * @param header the name of the header that takes one, or empty
 * @param sessionIds by name in lower case
 */
record PageTokens(Map<String, String> csrf, String field, String header, Map<String, String> sessionIds) {
    /** Spares most pages the parser. */
    private static final Pattern WORTH_PARSING = Pattern.compile("(?i)[cx]srf|token|forgery");

    private static final Pattern SESSION_ID = Pattern.compile("(?i)[?&;](jsessionid|phpsessid)=([\\w.!,-]{8,256})");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w-]+");

    static PageTokens of(HttpAnswer answer) {
        Map<String, String> csrf = new LinkedHashMap<>();
        String field = "";
        String header = "";
        for (Header line : answer.headers()) {
            if (SessionNames.isCsrf(line.name())) {
                csrf.put(line.name(), line.value());
                header = line.name();
            }
        }
        if (WORTH_PARSING.matcher(answer.text()).find()) {
            for (Element element : answer.html().select("input[name], meta[name]")) {
                String name = element.attr("name");
                if (SessionNames.isCsrf(name)) {
                    csrf.putIfAbsent(name, Extractor.valueOf(element));
                    field = element.nameIs("input") ? name : field;
                } else if (name.equals("_csrf_header")) {
                    header = element.attr("content");
                }
            }
            JsonNode json = answer.json();
            json.properties().stream()
                    .filter(property -> SessionNames.isCsrf(property.getKey())
                            && property.getValue().isTextual())
                    .forEach(property ->
                            csrf.put(property.getKey(), property.getValue().asText()));
            // Spring's CsrfToken, as JSON.
            if (SessionNames.isCsrf(json.path("headerName").asText())) {
                header = json.path("headerName").asText();
                csrf.put(header, json.path("token").asText());
            }
        }
        csrf.values().removeIf(value -> !Extractor.isUsable(value));
        Map<String, String> sessionIds = new LinkedHashMap<>();
        Matcher id = SESSION_ID.matcher(answer.header("Location").orElse("") + " " + answer.text());
        if (id.find()) {
            sessionIds.put(SessionNames.lower(id.group(1)), id.group(2));
        }
        return new PageTokens(csrf, field, HEADER_NAME.matcher(header).matches() ? header : "", sessionIds);
    }
}
