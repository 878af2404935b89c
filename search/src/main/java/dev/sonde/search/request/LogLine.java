package dev.sonde.search.request;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One request of an access log. Status, bytes and time are negative where the log has none.
 *
 * @param time in the log's own unit, since times are only compared
 */
record LogLine(long number, String method, Url url, int status, double bytes, double time) {
    private static final String METHOD = "GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE|TRACE|PROPFIND|PROPPATCH|MKCOL|COPY"
            + "|MOVE|LOCK|UNLOCK|REPORT|SEARCH|QUERY|PURGE";
    private static final Set<String> METHODS = Set.of(METHOD.split("\\|"));

    /** Servers quote the request line; Tomcat's patterns often leave it bare after the date. */
    private static final Pattern START = Pattern.compile("(?:\"|]\\h++)(" + METHOD + ")\\h++(?=/|https?://)");

    private static final Pattern END =
            Pattern.compile("(?:\\hHTTP/[\\d.]++\"?|(?<!\\\\)\")\\h++(\\d{3})(?:\\h++(\\d++|-))?(?!\\S)");
    private static final Pattern LATER_FIELD = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\S++");
    private static final Pattern TIME =
            Pattern.compile("(?i)(?:(?:rt|request_time|time|duration)=)?(\\d++(?:\\.\\d++)?)(?:ms|us|s)?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u00(\\p{XDigit}{2})|([\"\\\\]))");

    /** Nothing for a line that is no request in the common, combined, Tomcat or JSON format. */
    static Optional<LogLine> parse(String line, long number) {
        if (line.startsWith("{")) {
            return JsonLogLines.parse(line, number);
        }
        Matcher start = START.matcher(line);
        Matcher end = END.matcher(line);
        if (!start.find() || !end.find(start.end())) {
            return Optional.empty();
        }
        String bytes = end.group(2);
        return of(
                number,
                start.group(1),
                unescaped(line.substring(start.end(), end.start())),
                Integer.parseInt(end.group(1)),
                bytes == null || bytes.equals("-") ? -1 : Double.parseDouble(bytes),
                time(line.substring(end.end())));
    }

    /** A log's host names the server that wrote it, or one that a scanner asked for, so only the target is kept. */
    static Optional<LogLine> of(long number, String method, String target, int status, double bytes, double time) {
        return Url.parse(target.strip())
                .filter(url -> METHODS.contains(method))
                .map(url -> new LogLine(number, method, new Url("", "", url.target()), status, bytes, time));
    }

    Request request() {
        return Request.of(method, url.target());
    }

    /** The first number after the size and outside quotes: where %D, %T and $request_time are put. */
    private static double time(String rest) {
        for (Matcher field = LATER_FIELD.matcher(rest); field.find(); ) {
            if (rest.charAt(field.start()) != '"') {
                Matcher time = TIME.matcher(field.group());
                if (time.matches()) {
                    return Double.parseDouble(time.group(1));
                }
            }
        }
        return -1;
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
