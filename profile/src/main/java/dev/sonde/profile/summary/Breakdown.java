package dev.sonde.profile.summary;

import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up what use cases spend their latency on: activities, statements and outbound calls. */
public final class Breakdown implements ProfileSink {
    private static final class OfUseCase {
        final Map<String, Long> own = new HashMap<>();
        final Map<String, Long> handed = new HashMap<>();
        long count;
        double latencyNanos;
    }

    private record Callee(String useCase, String identity) {}

    private static final class OfCallee {
        final Map<Outcall, Long> callsBySite = new LinkedHashMap<>();
        double nanos;
    }

    private final Map<String, OfUseCase> useCases = new TreeMap<>();
    private final Map<Callee, OfCallee> callees = new LinkedHashMap<>();

    @Override
    public void sample(Sample sample) {
        if (sample.event().isOutcall()) {
            Outcall outcall = Outcall.of(sample.event(), sample.stack());
            OfCallee sums =
                    callees.computeIfAbsent(new Callee(sample.useCase(), outcall.identity()), absent -> new OfCallee());
            sums.callsBySite.merge(outcall, sample.count(), Long::sum);
            sums.nanos += sample.value();
        }
    }

    @Override
    public void operations(Operations operations) {
        executions(operations.useCase(), operations.count());
        of(operations.useCase()).latencyNanos += operations.latencyNanos().getMean() * (double) operations.count();
    }

    /** Executions whose latency is not given. */
    public void executions(String useCase, long count) {
        of(useCase).count += count;
    }

    @Override
    public void spending(Spending spending) {
        OfUseCase sums = of(spending.useCase());
        spending.own().forEach((activity, nanos) -> sums.own.merge(activity, nanos, Long::sum));
        spending.handed().forEach((activity, nanos) -> sums.handed.merge(activity, nanos, Long::sum));
    }

    /** For a profile whose use cases lack samples, and so cannot tell where their time went. */
    void dropSpending() {
        useCases.values().forEach(sums -> {
            sums.own.clear();
            sums.handed.clear();
        });
    }

    private OfUseCase of(String useCase) {
        return useCases.computeIfAbsent(useCase, absent -> new OfUseCase());
    }

    /** Of the use cases that were sampled, those with the most latency in all first. */
    public List<TimeSplit> time() {
        List<TimeSplit> splits = new ArrayList<>();
        useCases.forEach((name, sums) -> {
            if (sums.count > 0 && sums.own.size() + sums.handed.size() > 0) {
                splits.add(TimeSplit.of(name, sums.count, sums.latencyNanos, sums.own, sums.handed));
            }
        });
        splits.sort(Comparator.comparingDouble(split -> -split.meanMillis() * (double) split.count()));
        return splits;
    }

    /** The costliest first. */
    public List<OutcallCost> outcalls(Map<String, String> sourceFiles) {
        List<OutcallCost> costs = new ArrayList<>();
        callees.forEach((callee, sums) -> {
            Outcall most = Collections.max(sums.callsBySite.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            long calls = sums.callsBySite.values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            long executions = of(callee.useCase).count;
            costs.add(new OutcallCost(
                    most.event().name(),
                    most.text(),
                    callee.useCase,
                    calls,
                    executions == 0 ? null : (double) calls / (double) executions,
                    sums.nanos / 1e6,
                    most.method(),
                    most.file(sourceFiles),
                    most.line()));
        });
        costs.sort(Comparator.comparingDouble(OutcallCost::millis).reversed());
        return costs;
    }
}
