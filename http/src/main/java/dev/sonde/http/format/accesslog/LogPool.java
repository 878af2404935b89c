package dev.sonde.http.format.accesslog;

import dev.sonde.http.request.StaticAssets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a bounded number of a log's lines: of each route, the extreme ones and a few ordinary ones. */
final class LogPool {
    static final int MAX_ROUTES = 500;

    private final RouteTemplates templates = new RouteTemplates();
    private Map<Route, ExtremeLogLines> routes = new HashMap<>();

    /** Assets and unknown paths are many and teach nothing, so each kind is one route, with no segments. */
    private record Route(String method, String kind, List<String> segments) {}

    void add(LogLine line) {
        put(line);
        // Leaving this much room makes merging rare.
        if (routes.size() > 2 * MAX_ROUTES) {
            merge();
        }
    }

    /** The lines kept, in the log's order. */
    List<LogLine> finish() {
        merge();
        return kept(routes);
    }

    int routes() {
        return routes.size();
    }

    private void put(LogLine line) {
        String kind =
                StaticAssets.includes(line.method(), line.url()) ? "asset" : line.status() == 404 ? "unknown" : "";
        List<String> segments =
                kind.isEmpty() ? RouteTemplates.segments(line.url().path()) : List.of();
        List<String> template = templates.of(segments);
        ExtremeLogLines extremes =
                routes.computeIfAbsent(new Route(line.method(), kind, template), route -> new ExtremeLogLines());
        extremes.offer(line);
        for (int i = 0; i < template.size(); i++) {
            if (template.get(i).equals(RouteTemplates.VALUE)) {
                extremes.offer(line, "/" + i, segments.get(i));
            }
        }
        if (kind.isEmpty()) {
            for (String field : line.url().query().split("&", -1)) {
                int equals = field.indexOf('=');
                if (equals > 0) {
                    extremes.offer(line, field.substring(0, equals), field.substring(equals + 1));
                }
            }
        }
    }

    /** The extremes of merged routes are among the lines that they kept, so those are simply added again. */
    private void merge() {
        Set<Route> merged = routes.keySet();
        while (templates.widen(merged.stream().map(Route::segments).toList(), merged.size() > MAX_ROUTES)) {
            Set<Route> fewer = new HashSet<>();
            merged.forEach(route -> fewer.add(new Route(route.method(), route.kind(), templates.of(route.segments()))));
            merged = fewer;
        }
        List<LogLine> lines = kept(routes);
        routes = new HashMap<>();
        lines.forEach(this::put);
        // A new value early in a path can undo what was learnt about the places after it.
        if (routes.size() > MAX_ROUTES) {
            merge();
        }
    }

    private static List<LogLine> kept(Map<Route, ExtremeLogLines> routes) {
        return routes.values().stream()
                .flatMap(ExtremeLogLines::lines)
                .distinct()
                .sorted(Comparator.comparingLong(LogLine::number))
                .toList();
    }
}
