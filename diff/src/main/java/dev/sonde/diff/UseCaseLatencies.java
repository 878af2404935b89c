package dev.sonde.diff;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One use case in those replicates of one side that have latencies for it. */
record UseCaseLatencies(String useCase, List<RunTotals> replicates, Distribution all) {
    static UseCaseLatencies of(String useCase, List<RunTotals> replicateTotals) {
        Distribution all = new Distribution();
        List<RunTotals> timed = replicateTotals.stream()
                .filter(totals -> totals.latencies.containsKey(useCase))
                .toList();
        timed.forEach(totals -> all.addAll(totals.latenciesOf(useCase)));
        return new UseCaseLatencies(useCase, timed, all);
    }

    double[] each(ToDoubleFunction<Distribution> statistic) {
        return replicates.stream()
                .map(totals -> totals.latenciesOf(useCase))
                .mapToDouble(statistic)
                .toArray();
    }
}
