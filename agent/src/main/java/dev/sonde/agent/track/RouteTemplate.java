package dev.sonde.agent.track;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A router's template as segments, in one spelling for all routers: {@code {name}}, without patterns or queries. */
final class RouteTemplate {
    private static final Pattern COLON_VARIABLE = Pattern.compile("(?<=/):(\\w+)");

    final List<String> segments = new ArrayList<>();

    private final boolean endsInAnyText;

    RouteTemplate(String written) {
        endsInAnyText = written.endsWith(".*}") || written.endsWith(".+}");
        String text = COLON_VARIABLE.matcher(withoutPatterns(written)).replaceAll("{$1}");
        for (String segment : text.split("/", 0)) {
            if (!segment.isEmpty()) {
                segments.add(segment);
            }
        }
    }

    /** A pattern may hold braces and slashes of its own. RFC 6570 writes a query as {?a} and a segment as {/a}. */
    private static String withoutPatterns(String written) {
        StringBuilder text = new StringBuilder();
        int start = 0;
        for (int i = 0, depth = 0; i < written.length(); i++) {
            char c = written.charAt(i);
            if (c == '{' && depth++ == 0) {
                start = i + 1;
            } else if (depth == 0) {
                text.append(c);
            } else if (c == '}' && --depth == 0) {
                String name = written.substring(start, i).split(":", 2)[0].strip();
                if (name.startsWith("/")) {
                    text.append("/{").append(name, 1, name.length()).append('}');
                } else if (!name.startsWith("?") && !name.startsWith("&") && !name.startsWith("#")) {
                    text.append('{').append(name).append('}');
                }
            }
        }
        return text.toString();
    }

    static boolean isVariable(String segment) {
        return segment.indexOf('{') >= 0 || segment.indexOf('*') >= 0;
    }

    /** Whether its last segment takes all the rest of a path. */
    boolean endsInRest() {
        String last = segments.isEmpty() ? "" : segments.get(segments.size() - 1);
        return endsInAnyText || last.equals("**") || last.startsWith("{*") || last.startsWith("{+");
    }

    /** Whether it takes every path, and so says nothing of any. */
    boolean takesAll() {
        return segments.size() == 1 && endsInRest();
    }
}
