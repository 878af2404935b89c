package dev.sonde.search.trace;

import dev.sonde.http.request.Request;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Learns the server's route templates from the names of its use cases, since a word in a path does not look like a value. */
final class ServedRoutes {
    /** A route as {@link Request#route} gives it, split at its slashes, with the template's text in place of each variable. */
    private record Template(List<String> segments, Map<Integer, String> variables) {
        boolean fits(List<String> route) {
            return route.size() == segments.size()
                    && IntStream.range(0, route.size())
                            .allMatch(i -> variables.containsKey(i - 1)
                                    ? !route.get(i).isEmpty()
                                    : route.get(i).equals(segments.get(i)));
        }
    }

    private final Map<String, Template> byRoute = new HashMap<>();
    private final Set<Template> withVariables = new LinkedHashSet<>();

    /** A name that does not stand segment for segment, such as {@code GET /**} or {@code GET (no route)}, teaches nothing. */
    void learn(Request request, String useCase) {
        String[] segments = request.route().split("/", -1);
        String[] named = useCase.split("/", 0);
        int[] filled = IntStream.range(1, segments.length)
                .filter(i -> !segments[i].isEmpty())
                .toArray();
        if (!named[0].equals(segments[0]) || named.length != filled.length + 1) {
            return;
        }
        Map<Integer, String> variables = new HashMap<>();
        for (int i = 0; i < filled.length; i++) {
            String name = named[i + 1];
            if (name.contains("{") && !name.startsWith("{*")) {
                variables.put(filled[i] - 1, name);
                segments[filled[i]] = name;
            }
        }
        Template template = new Template(List.of(segments), variables);
        // A route keeps its first template, so that requests which were once of one route stay so.
        if (byRoute.putIfAbsent(request.route(), template) == null && !variables.isEmpty()) {
            withVariables.add(template);
        }
    }

    /** An equal request that knows its route's variables. A path that was never traced takes the closest template. */
    Request marked(Request request) {
        Template template = byRoute.get(request.route());
        if (template == null) {
            List<String> segments = List.of(request.route().split("/", -1));
            template = withVariables.stream()
                    .filter(one -> one.fits(segments))
                    .min(Comparator.comparingInt(one -> one.variables.size()))
                    .orElse(null);
        }
        return template == null ? request : request.withSchema(request.schema().withVariables(template.variables));
    }
}
