package dev.sonde.http.format.accesslog;

import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One request of an access log. The status is negative where the log has none. */
public record LogLine(long number, String method, Url url, int status, LogFigures figures) {
    private static final String METHOD = "GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE|TRACE|PROPFIND|PROPPATCH|MKCOL|COPY"
            + "|MOVE|LOCK|UNLOCK|REPORT|SEARCH|QUERY|PURGE";
    private static final Set<String> METHODS = Set.of(METHOD.split("\\|"));

    /** Servers quote the request line; Tomcat's patterns often leave it bare after the date. */
    private static final Pattern START = Pattern.compile("(?:\"|]\\h++)(" + METHOD + ")\\h++(?=/|https?://)");

    /** For a client that gave up waiting, Envoy writes the status 0 and Traefik a dash. */
    private static final Pattern END =
            Pattern.compile("(?:\\hHTTP/[\\d.]++\"?|(?<!\\\\)\")\\h++(\\d{3}|(?<=\\d\"\\h)[0-])(?!\\S)");

    /** What Kubernetes, kubectl and Docker Compose put before a line of JSON. */
    private static final Pattern JSON_START =
            Pattern.compile("(?:\\[pod/\\S++ |[\\w.-]++ ++\\| )?(?:\\d{4}-\\S++ (?:std(?:out|err) F )?)?(?=\\{)");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u00(\\p{XDigit}{2})|([\"\\\\]))");

    /** Nothing for a line that is no request in the common, combined, Tomcat, Envoy or JSON format. */
    public static Optional<LogLine> parse(String line, long number) {
        return parse(line, number, key -> {});
    }

    /** {@code ambiguous} gets each key of the request that a line of JSON has twice, with different values. */
    static Optional<LogLine> parse(String line, long number, Consumer<String> ambiguous) {
        Matcher json = JSON_START.matcher(line);
        if (json.lookingAt()) {
            return JsonLogLines.parse(line.substring(json.end()), number, ambiguous);
        }
        Matcher start = START.matcher(line);
        Matcher end = END.matcher(line);
        if (!start.find() || !end.find(start.end())) {
            return Optional.empty();
        }
        return of(
                number,
                start.group(1),
                unescaped(line.substring(start.end(), end.start())),
                (int) LogFigures.amount(end.group(1)),
                LogFigures.parse(line.substring(end.end())));
    }

    /** A log's host names the server that wrote it, or one that a scanner asked for, so only the target is kept. */
    static Optional<LogLine> of(long number, String method, String target, int status, LogFigures figures) {
        return Url.parse(target.strip())
                .filter(url -> METHODS.contains(method))
                .map(url -> new LogLine(number, method, new Url("", "", url.target()), status, figures));
    }

    Request request() {
        return Request.of(method, url.target());
    }

    private static String unescaped(String target) {
        return target.indexOf('\\') < 0
                ? target
                : ESCAPE.matcher(target)
                        .replaceAll(found -> found.group(3) != null
                                ? Url.encode(found.group(3))
                                : "%"
                                        + (found.group(1) != null ? found.group(1) : found.group(2))
                                                .toUpperCase(Locale.ROOT));
    }
}
