package dev.sonde.http.format.accesslog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The figures of a logged request. Each is negative where the log has none.
 *
 * @param time in the log's own unit, or in seconds where it names one, since times are only compared
 * @param unnamed by their position, the numbers of a layout that does not say which of them is the time
 */
record LogFigures(double bytes, double time, Map<Integer, Double> unnamed) {
    static final int MAX_POSITIONS = 32;

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String AMOUNT = "(\\d++(?:\\.\\d++)?(?:[eE]-?\\d++)?)\\h*+(ms|[uµ]s|ns|s)?";

    /** The default layouts, from the status on. Q is a quoted field, and N a whole number or a dash. */
    private static final List<Pattern> LAYOUTS = List.of(
            // ingress-nginx: size, referrer, agent, the request's length, time, the upstream's name
            layout(" (?<bytes>N) Q Q N (?<time>[\\d.]++) \\["),
            // Traefik: size, referrer, agent, a count of requests, router, server, time
            layout(" (?<bytes>N) Q Q N Q Q (?<time>\\d++ms)"),
            // Envoy: flags, Istio's three details, bytes received and sent, time, the upstream's time, five headers
            layout(" (?:-|[A-Z][A-Z0-9,]*+)(?: \\S++ \\S++ Q| Q Q| Q)? N (?<bytes>N) (?<time>N)(?: N)?(?: Q){5}"));

    private static final Pattern SIZE = Pattern.compile("\\h++(\\d++|-)(?!\\S)");
    private static final Pattern FIELD = Pattern.compile("(?:([\\w-]++)=)?(" + QUOTED + "|\\S++)");
    private static final Pattern TIME_NAME = Pattern.compile("(?i)rt|request_time|time|duration");
    private static final Pattern NUMBER = Pattern.compile(AMOUNT);

    LogFigures(double bytes, double time) {
        this(bytes, time, Map.of());
    }

    /** Reads what follows the status in a line of text. */
    static LogFigures parse(String rest) {
        for (Pattern layout : LAYOUTS) {
            Matcher known = layout.matcher(rest);
            if (known.lookingAt()) {
                return new LogFigures(amount(known.group("bytes")), amount(known.group("time")));
            }
        }
        Matcher size = SIZE.matcher(rest);
        boolean sized = size.lookingAt();
        double bytes = sized ? amount(size.group(1)) : -1;
        Map<Integer, Double> numbers = new HashMap<>();
        Matcher field = FIELD.matcher(rest).region(sized ? size.end() : 0, rest.length());
        for (int position = 0; position < MAX_POSITIONS && field.find(); position++) {
            String value = field.group(2).replace("\"", "");
            if (NUMBER.matcher(value).matches()) {
                if (field.group(1) != null && TIME_NAME.matcher(field.group(1)).matches()) {
                    return new LogFigures(bytes, amount(value));
                }
                numbers.put(position, amount(value));
            }
        }
        // One number after the common or combined format is where %D, %T and $request_time are put.
        return numbers.size() == 1
                ? new LogFigures(bytes, numbers.values().iterator().next())
                : new LogFigures(bytes, -1, numbers);
    }

    /** The number that the text starts with, or -1. Go writes 900µs and 1.2s in one log. */
    static double amount(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.lookingAt()) {
            return -1;
        }
        return Double.parseDouble(number.group(1))
                / switch (String.valueOf(number.group(2))) {
                    case "ms" -> 1e3;
                    case "us", "µs" -> 1e6;
                    case "ns" -> 1e9;
                    default -> 1;
                };
    }

    private static Pattern layout(String fields) {
        return Pattern.compile(
                fields.replace(" ", "\\h++").replace("N", "(?:\\d++|-)").replace("Q", QUOTED));
    }
}
