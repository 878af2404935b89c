package dev.sonde.diff;

import dev.sonde.profile.ProfileInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Warns of differences between the sides that are not differences in the code. */
final class Mismatches {
    private record Fact(String key, String label, String consequence) {}

    private static final String BLAME = "Cost may be blamed on different methods";
    private static final String SPEED = "A change may come from that and not from the code";
    private static final List<Fact> FACTS = List.of(
            new Fact(ProfileInfo.DEBUG_INFO, "debug information", BLAME),
            new Fact(ProfileInfo.SAMPLER, "sampler", BLAME),
            new Fact(ProfileInfo.JDK, "JDK", SPEED),
            new Fact(ProfileInfo.CPU_MODEL, "processor", SPEED),
            new Fact(ProfileInfo.PROCESSORS, "number of processors", SPEED),
            new Fact(ProfileInfo.MAX_HEAP_BYTES, "heap limit", SPEED),
            new Fact(ProfileInfo.INCLUDE, "included packages", BLAME),
            new Fact(ProfileInfo.COUNTED, "counting of calls", "Counting slows small methods down"));

    private Mismatches() {}

    static List<String> between(List<ComparedRun> before, List<ComparedRun> after) {
        List<String> warnings = new ArrayList<>();
        for (Fact fact : FACTS) {
            Set<String> one = values(before, fact.key());
            Set<String> other = values(after, fact.key());
            if (!one.isEmpty() && !other.isEmpty() && !one.equals(other)) {
                warnings.add("The sides differ in their " + fact.label + ": " + String.join(" and ", one) + " before, "
                        + String.join(" and ", other) + " after. " + fact.consequence + "; record both sides alike.");
            }
        }
        if (hasStatuses(before) != hasStatuses(after) && hasRoutes(before) && hasRoutes(after)) {
            warnings.add(
                    "The side " + (hasStatuses(before) ? "after" : "before")
                            + " was measured by a Sonde that ended a request when its handler returned, and not with its answer. An asynchronous request seems quicker and cheaper there; measure both sides alike.");
        }
        return warnings;
    }

    private static boolean hasStatuses(List<ComparedRun> runs) {
        return runs.stream()
                .flatMap(run -> run.whole().statuses.values().stream())
                .anyMatch(statuses -> statuses.total() > 0);
    }

    private static boolean hasRoutes(List<ComparedRun> runs) {
        return runs.stream()
                .flatMap(run -> run.whole().operations.keySet().stream())
                .anyMatch(name -> name.contains(" /"));
    }

    private static Set<String> values(List<ComparedRun> runs, String key) {
        String absent = key.equals(ProfileInfo.COUNTED) ? "false" : "";
        return runs.stream()
                .map(run -> run.info().environment().getOrDefault(key, absent))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
