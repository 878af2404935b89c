package dev.sonde.http.format.urllist;

import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code [METHOD] URL} as people type it. A tab ends the URL, since that is how a spreadsheet's rows are pasted. */
final class RequestLine {
    private static final Pattern METHOD = Pattern.compile("(?s)((?i:GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE|TRACE)"
            + "|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|LOCK|UNLOCK|REPORT|SEARCH|QUERY|PURGE)\\h++(.*)");
    private static final Pattern ENDING =
            Pattern.compile("(?i)\\t|\\h(?:HTTP/[\\d.]++\\h*+(?:\\(Prior Knowledge\\)\\h*+)?(?:$|#|(?<=\\t))|#)");

    /** As IntelliJ IDEA writes it. A plain "HTTP/2" also allows HTTP/1.1 there, and is what logs and browsers show. */
    static final Pattern PRIOR_KNOWLEDGE = Pattern.compile("(?i)\\hHTTP/2(?:\\.0)?\\h*+\\(Prior Knowledge\\)");

    private static final Pattern WITHOUT_SCHEME = Pattern.compile("(?i)(localhost|[\\d.]{7,15}|\\[::1]):\\d+(/|$)");

    private RequestLine() {}

    static Optional<Request> parse(String line) {
        String whole = unquoted(line.startsWith("\"") ? line.split("\t", 2)[0] : line);
        Matcher method = METHOD.matcher(whole);
        boolean named = method.matches();
        String verb = named ? method.group(1).toUpperCase(Locale.ROOT) : "GET";
        String url = unquoted(withoutEnding(named ? method.group(2) : whole));
        if (WITHOUT_SCHEME.matcher(url).lookingAt()) {
            url = "http://" + url;
        }
        boolean http2 = PRIOR_KNOWLEDGE.matcher(whole).find();
        return isComment(url)
                ? Optional.empty()
                : Url.parse(url)
                        .map(parsed -> Request.of(verb, parsed.toString()).withHttp2(http2));
    }

    static boolean startsWithMethod(String line) {
        return METHOD.matcher(line).matches();
    }

    static String withoutEnding(String text) {
        Matcher ending = ENDING.matcher(text);
        return ending.find() ? text.substring(0, ending.start()).strip() : text;
    }

    static boolean isComment(String line) {
        return line.startsWith("#") || line.startsWith("//");
    }

    /** Spreadsheets and shells leave quotes around a URL. */
    private static String unquoted(String text) {
        return text.length() > 2 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
                : text;
    }
}
