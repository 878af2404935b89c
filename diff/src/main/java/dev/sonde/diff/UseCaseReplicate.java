package dev.sonde.diff;

import dev.sonde.diff.RunTotals.Weight;
import dev.sonde.profile.Event;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One use case in one replicate, which is a run or a block of time. */
final class UseCaseReplicate {
    final Map<List<String>, Double> values = new LinkedHashMap<>();
    /** The part of each path's value that is {@link StartUp}. */
    final Map<List<String>, Double> startUp = new HashMap<>();

    final Map<String, Double> calls = new HashMap<>();
    double operations;
    Weight total = new Weight(0, 0, 0);

    /** An empty one if the use case did not run. */
    static UseCaseReplicate of(String useCase, Map<String, UseCaseReplicate> units) {
        return units.getOrDefault(useCase, new UseCaseReplicate());
    }

    /** Splits totals by use case. Without {@code byUseCase}, everything goes under the empty name. */
    static Map<String, UseCaseReplicate> split(RunTotals totals, Event event, StackPaths paths, boolean byUseCase) {
        Map<String, UseCaseReplicate> units = new TreeMap<>();
        totals.stacks.forEach((key, weight) -> {
            if (!key.event().equals(event)) {
                return;
            }
            String useCase = byUseCase ? key.useCase() : "";
            List<String> path = paths.path(key.stack());
            // The work of the compiler's and the collector's threads depends on how long the JVM has run, and no method
            // can be blamed for it.
            if (!path.isEmpty() || !useCase.isEmpty()) {
                UseCaseReplicate unit = units.computeIfAbsent(useCase, absent -> new UseCaseReplicate());
                unit.values.merge(path, weight.value(), Double::sum);
                if (paths.isStartUp(key.stack())) {
                    unit.startUp.merge(path, weight.value(), Double::sum);
                }
                unit.total = unit.total.plus(weight);
            }
        });
        if (byUseCase) {
            totals.operations.forEach((useCase, count) ->
                    units.computeIfAbsent(useCase, absent -> new UseCaseReplicate()).operations = count);
        }
        totals.calls.forEach((callee, count) -> {
            UseCaseReplicate unit = units.get(byUseCase ? callee.useCase() : "");
            if (unit != null) {
                unit.calls.merge(callee.method(), count, Double::sum);
            }
        });
        return units;
    }

    /** The value of one independent observation. Where values vary, as waits for locks do, the large ones decide. */
    double sampleValue() {
        return total.value() > 0 ? total.squares() / total.value() : 1;
    }
}
