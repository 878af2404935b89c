package dev.sonde.fleet.query;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who calls whom in a use case, by the stacks that probes and the sampler took. Overloads are one method here. */
final class Callers {
    private final Map<String, Map<String, Long>> direct = new HashMap<>();
    private final Map<List<String>, Long> paths = new HashMap<>();

    Callers(SegmentQueries queries) {
        CodeScope scope = queries.codeScope();
        Map<Long, Stack> stacks = StoredStacks.of(queries, "'call', 'cpu'");
        queries.each(
                "SELECT stack, sum(samples) FROM {sample_sums}" + SegmentQueries.IN_SCOPE
                        + "WHERE event IN ('call', 'cpu') GROUP BY 1",
                row -> paths.merge(
                        stacks.getOrDefault(row.getLong(1), Stack.EMPTY).frames().stream()
                                .map(Frame::method)
                                .filter(scope::includes)
                                .map(Method::qualifiedName)
                                .toList(),
                        row.getLong(2),
                        Long::sum));
        paths.forEach((path, count) -> {
            for (int i = 0; i + 1 < path.size(); i++) {
                direct.computeIfAbsent(path.get(i), absent -> new TreeMap<>()).merge(path.get(i + 1), count, Long::sum);
            }
        });
    }

    /** The main ones first. */
    List<Usage.Caller> of(String method) {
        Map<String, Long> callers = direct.getOrDefault(method, Map.of());
        double all = callers.values().stream().mapToDouble(Long::doubleValue).sum();
        return callers.entrySet().stream()
                .map(caller -> new Usage.Caller(caller.getKey(), caller.getValue() / all))
                .sorted(Comparator.comparingDouble(Usage.Caller::share).reversed())
                .limit(3)
                .toList();
    }

    /** At [outer][inner], whether every stack with the inner method has the outer one above it. */
    boolean[][] nesting(List<String> methods) {
        int size = methods.size();
        boolean[][] always = new boolean[size][size];
        boolean[] seen = new boolean[size];
        for (List<String> path : paths.keySet()) {
            int[] depths = methods.stream().mapToInt(path::lastIndexOf).toArray();
            for (int inner = 0; inner < size; inner++) {
                if (depths[inner] >= 0) {
                    for (int outer = 0; outer < size; outer++) {
                        always[outer][inner] = depths[outer] > depths[inner] && (!seen[inner] || always[outer][inner]);
                    }
                    seen[inner] = true;
                }
            }
        }
        return always;
    }
}
