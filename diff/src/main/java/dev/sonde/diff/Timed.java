package dev.sonde.diff;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One use case in those replicates of one side that have latencies for it. */
record Timed(String useCase, List<RunTotals> replicates, Distribution all) {
    static Timed of(String useCase, List<RunTotals> tallies) {
        Distribution all = new Distribution();
        List<RunTotals> timed = tallies.stream()
                .filter(tally -> tally.latencies.containsKey(useCase))
                .toList();
        timed.forEach(tally -> all.addAll(tally.latenciesOf(useCase)));
        return new Timed(useCase, timed, all);
    }

    double[] each(ToDoubleFunction<Distribution> statistic) {
        return replicates.stream()
                .map(tally -> tally.latenciesOf(useCase))
                .mapToDouble(statistic)
                .toArray();
    }
}
