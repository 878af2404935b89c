package dev.sonde.profile.summary;

import dev.sonde.profile.Execution;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Adds up what use cases spend their latency on: activities, statements and outbound calls. */
public final class Breakdown implements ProfileSink {
    private record Callee(String useCase, String identity) {}

    private static final class OfCallee {
        final Map<Outcall, Long> callsBySite = new LinkedHashMap<>();
        double nanos;
        boolean untimed;
    }

    private final Map<String, TimeSums> useCases = new TreeMap<>();
    private final Map<Callee, OfCallee> callees = new LinkedHashMap<>();
    private boolean spansLost;

    @Override
    public void sample(Sample sample) {
        if (sample.event().isOutcall()) {
            Outcall outcall = Outcall.of(sample.event(), sample.stack());
            OfCallee sums =
                    callees.computeIfAbsent(new Callee(sample.useCase(), outcall.identity()), absent -> new OfCallee());
            sums.callsBySite.merge(outcall, sample.count(), Long::sum);
            sums.nanos += sample.value();
            sums.untimed |= sample.count() > 0 && sample.value() == 0;
            of(sample.useCase()).outcalls(sample.event(), sample.value());
        }
    }

    @Override
    public void operations(Operations operations) {
        of(operations.useCase())
                .ended(operations.count(), operations.latencyNanos().getMean() * (double) operations.count());
    }

    /** Executions whose latency is not given. */
    public void executions(String useCase, long count) {
        of(useCase).ended(count, 0);
    }

    @Override
    public void spending(Spending spending) {
        of(spending.useCase()).add(spending);
    }

    /** Call it once the profile has been read. Use cases that lack samples cannot tell where their time went. */
    public void finish(ProfileInfo info) {
        spansLost = info.lostSpans();
        useCases.keySet().removeAll(info.partialUseCases());
    }

    private TimeSums of(String useCase) {
        return useCases.computeIfAbsent(useCase, absent -> new TimeSums());
    }

    /** Of the use cases that were sampled, those with the most latency in all first. */
    public List<TimeSplit> time() {
        List<TimeSplit> splits = new ArrayList<>();
        if (!spansLost) {
            useCases.forEach((name, sums) -> sums.split(name).ifPresent(splits::add));
        }
        splits.sort(Comparator.comparingDouble(split -> -split.meanMillis() * (double) split.count()));
        return splits;
    }

    /** Of some executions of a use case; empty if the profile does not say where their time went. */
    public Optional<TimeSplit> timeOf(String useCase, List<Execution> executions) {
        TimeSums some = new TimeSums();
        for (Execution execution : executions) {
            Spending spending = execution.spending();
            if (spending != null && !spansLost) {
                some.ended(1, (double) execution.latencyNanos());
                some.add(spending);
            }
        }
        return of(useCase).split(useCase).flatMap(whole -> some.split(useCase).map(split -> split.amongThoseOf(whole)));
    }

    /** The costliest first, after those without a time, which a limit must not hide. */
    public List<OutcallCost> outcalls(Map<String, String> sourceFiles) {
        List<OutcallCost> costs = new ArrayList<>();
        callees.forEach((callee, sums) -> {
            Outcall most = Collections.max(sums.callsBySite.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            long calls = sums.callsBySite.values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            long executions = of(callee.useCase).count();
            costs.add(new OutcallCost(
                    most.event().name(),
                    most.text(),
                    callee.useCase,
                    calls,
                    executions == 0 ? null : (double) calls / (double) executions,
                    sums.untimed ? null : sums.nanos / 1e6,
                    most.method(),
                    most.file(sourceFiles),
                    most.line()));
        });
        costs.sort(Comparator.comparingDouble(
                        (OutcallCost cost) -> Objects.requireNonNullElse(cost.millis(), Double.MAX_VALUE))
                .thenComparingLong(cost -> cost.millis() == null ? cost.calls() : 0)
                .reversed());
        return costs;
    }
}
