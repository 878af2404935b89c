package dev.sonde.diff;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Both sides with the same names for the same use cases, and the use cases that are not to be judged.
 *
 * @param partial those that some run did not see whole
 */
record PairedRuns(List<ComparedRun> before, List<ComparedRun> after, Set<String> partial) {

    static PairedRuns of(List<ComparedRun> before, List<ComparedRun> after) {
        List<ComparedRun> all = Stream.concat(before.stream(), after.stream()).toList();
        // Statuses came with templates.
        Set<String> ofPaths =
                names(all.stream().filter(run -> run.whole().statuses.isEmpty()).toList());
        Map<String, String> renamed = new HashMap<>(UseCaseNames.paired(names(before), names(after), ofPaths));
        UnaryOperator<String> paired = name -> renamed.getOrDefault(name, name);
        Set<String> partial = new TreeSet<>();
        all.forEach(run -> run.info().partialUseCases().stream().map(paired).forEach(partial::add));
        // The work that a run lost is outside its use cases. If another run did not lose it, it must go there as well,
        // or it would pass for a change.
        Set<String> wholeSomewhere = all.stream()
                .flatMap(run -> run.whole()
                        .useCases()
                        .filter(name -> !run.info().partialUseCases().contains(name)))
                .map(paired)
                .filter(partial::contains)
                .collect(Collectors.toSet());
        UnaryOperator<String> compared = name -> wholeSomewhere.contains(paired.apply(name)) ? "" : paired.apply(name);
        return renamed.isEmpty() && wholeSomewhere.isEmpty()
                ? new PairedRuns(before, after, partial)
                : new PairedRuns(
                        before.stream().map(run -> run.renamed(compared)).toList(),
                        after.stream().map(run -> run.renamed(compared)).toList(),
                        partial);
    }

    private static Set<String> names(List<ComparedRun> runs) {
        return runs.stream().flatMap(run -> run.whole().useCases()).collect(Collectors.toSet());
    }
}
