package dev.sonde.diff;

import dev.sonde.profile.Event;
import dev.sonde.profile.Outcall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Judges how often one execution of a use case makes each statement and outbound call, and its time in them. */
final class OutcallChanges {
    private static final double LEAST_RATIO = 1.5;

    /** The least change in time that is reported, as a part of the mean latency. */
    private static final double LEAST_CHANGE = 0.05;

    /** This part of the mean latency is added to every time, so that a statement that one side lacks has a ratio. */
    private static final double FLOOR = 0.01;

    /** The same for its calls in one execution. */
    private static final double CALLS_FLOOR = 0.1;

    private final UseCaseLatencies before;
    private final UseCaseLatencies after;
    private final Side old;
    private final Side now;

    /** One side's time and calls for each execution, by {@link Outcall#identity}. */
    private static final class Side {
        final List<Map<String, Double>> nanosByReplicate = new ArrayList<>();
        final List<Map<String, Double>> callsByReplicate = new ArrayList<>();
        final Map<String, Double> nanos = new HashMap<>();
        final Map<String, Double> calls = new HashMap<>();
        final Map<Outcall, Double> sites = new LinkedHashMap<>();
        final double executions;

        Side(UseCaseLatencies timed) {
            executions = timed.replicates().stream()
                    .mapToDouble(totals -> totals.operations.getOrDefault(timed.useCase(), 0.0))
                    .sum();
            for (RunTotals totals : timed.replicates()) {
                double own = totals.operations.getOrDefault(timed.useCase(), 1.0);
                Map<String, Double> each = new HashMap<>();
                Map<String, Double> eachCalls = new HashMap<>();
                totals.outcalls.getOrDefault(timed.useCase(), Map.of()).forEach((outcall, weight) -> {
                    each.merge(outcall.identity(), weight.value() / own, Double::sum);
                    eachCalls.merge(outcall.identity(), weight.count() / own, Double::sum);
                    nanos.merge(outcall.identity(), weight.value() / executions, Double::sum);
                    calls.merge(outcall.identity(), weight.count() / executions, Double::sum);
                    sites.merge(outcall, weight.count(), Double::sum);
                });
                nanosByReplicate.add(each);
                callsByReplicate.add(eachCalls);
            }
        }

        Outcall mainSite(String identity) {
            return sites.entrySet().stream()
                    .filter(site -> site.getKey().identity().equals(identity))
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow()
                    .getKey();
        }
    }

    OutcallChanges(UseCaseLatencies before, UseCaseLatencies after) {
        this.before = before;
        this.after = after;
        old = new Side(before);
        now = new Side(after);
    }

    private static double[] each(List<Map<String, Double>> replicates, String identity, double floor) {
        return replicates.stream()
                .mapToDouble(one -> floor + one.getOrDefault(identity, 0.0))
                .toArray();
    }

    /** Whether a statement that one side lacks has only taken the place of another, as a reworded one does. */
    private static boolean isReplacement(Map<String, Double> old, Map<String, Double> now, String identity) {
        double was = old.getOrDefault(identity, 0.0);
        double is = now.getOrDefault(identity, 0.0);
        return (was == 0 || is == 0) && (total(now) - total(old)) / (is - was) < 0.5;
    }

    private static double total(Map<String, Double> amounts) {
        return amounts.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    Set<String> identities() {
        Set<String> all = new TreeSet<>(old.nanos.keySet());
        all.addAll(now.nanos.keySet());
        return all;
    }

    /** Those whose time or count changed enough to report, with their impact in nanoseconds. */
    List<DiffFinding> candidates(boolean replicatesAreRuns, double minEffect, Map<String, String> sourceFiles) {
        List<DiffFinding> findings = new ArrayList<>();
        double latency = before.all().mean();
        for (String identity : identities()) {
            double was = old.nanos.getOrDefault(identity, 0.0);
            double is = now.nanos.getOrDefault(identity, 0.0);
            double callsBefore = old.calls.getOrDefault(identity, 0.0);
            double callsAfter = now.calls.getOrDefault(identity, 0.0);
            Outcall outcall = (is > 0 ? now : old).mainSite(identity);
            DiffFinding.Timing timing =
                    new DiffFinding.Timing(outcall.text(), was / 1e6, is / 1e6, callsBefore, callsAfter);
            boolean counted = timing.countChanged() && !isReplacement(old.calls, now.calls, identity);
            boolean timed = !isReplacement(old.nanos, now.nanos, identity)
                    && Math.abs(is - was) >= Math.max(minEffect, LEAST_CHANGE) * latency
                    && Math.max(is / was, was / is) >= LEAST_RATIO;
            if (!counted && !timed) {
                continue;
            }
            // The floor must not hide a statement that is fast, but is run many times.
            double floor = FLOOR * (counted ? Math.max(was, is) : latency);
            Shift shift = Shift.of(
                    each(old.nanosByReplicate, identity, floor),
                    each(now.nanosByReplicate, identity, floor),
                    replicatesAreRuns);
            // Counts do not follow the machine's speed, so blocks of time show their variation as well as runs do.
            Shift inCalls = Shift.of(
                    each(old.callsByReplicate, identity, CALLS_FLOOR),
                    each(now.callsByReplicate, identity, CALLS_FLOOR),
                    true);
            double pValue = counted && timed
                    ? Math.min(1, 2 * Math.min(shift.pValue(), inCalls.pValue()))
                    : (counted ? inCalls : shift).pValue();
            // The longer time bears the uncertainty: that of a statement which is gone is in how long it took.
            double least = Math.max(0, (Math.max(was, is) + floor) / shift.margin() - floor);
            double most = (Math.max(was, is) + floor) * shift.margin() - floor;
            findings.add(new DiffFinding(
                    outcall.site() == null ? after.useCase() : outcall.method(),
                    after.useCase(),
                    new DiffFinding.Size(
                            (is - was) / latency,
                            (is > was ? least - was : Math.max(Math.min(-latency, is - was), is - most)) / latency,
                            (is > was ? most - was : is - least) / latency,
                            pValue,
                            was / latency,
                            (is - was) * before.all().count()),
                    DiffFinding.Origin.of(
                            outcall.event().equals(Event.SQL) ? DiffFinding.Place.SQL : DiffFinding.Place.HTTP),
                    Math.round(callsBefore * old.executions),
                    Math.round(callsAfter * now.executions),
                    null,
                    new DiffFinding.Source(outcall.file(sourceFiles), outcall.line(), null),
                    timing));
        }
        return findings;
    }
}
