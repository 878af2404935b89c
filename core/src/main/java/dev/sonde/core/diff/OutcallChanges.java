package dev.sonde.core.diff;

import dev.sonde.core.profile.Event;
import dev.sonde.core.profile.Outcall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Judges the time that one execution of a use case spends in each statement and outbound call. */
final class OutcallChanges {
    private static final double LEAST_RATIO = 1.5;

    /** Of the mean latency. */
    private static final double LEAST_CHANGE = 0.05;

    /** Of the mean latency: added to every time, so that a statement that one side lacks has a ratio. */
    private static final double FLOOR = 0.01;

    private final Timed before;
    private final Timed after;
    private final Side old;
    private final Side now;

    /** For one execution, by {@link Outcall#identity}. */
    private static final class Side {
        final List<Map<String, Double>> nanosByReplicate = new ArrayList<>();
        final Map<String, Double> nanos = new HashMap<>();
        final Map<String, Double> calls = new HashMap<>();
        final Map<Outcall, Double> sites = new LinkedHashMap<>();
        final double executions;

        Side(Timed timed) {
            executions = timed.replicates().stream()
                    .mapToDouble(tally -> tally.operations.getOrDefault(timed.useCase(), 0.0))
                    .sum();
            for (Tally tally : timed.replicates()) {
                double own = tally.operations.getOrDefault(timed.useCase(), 1.0);
                Map<String, Double> each = new HashMap<>();
                tally.outcalls.getOrDefault(timed.useCase(), Map.of()).forEach((outcall, weight) -> {
                    each.merge(outcall.identity(), weight.value() / own, Double::sum);
                    nanos.merge(outcall.identity(), weight.value() / executions, Double::sum);
                    calls.merge(outcall.identity(), weight.count() / executions, Double::sum);
                    sites.merge(outcall, weight.count(), Double::sum);
                });
                nanosByReplicate.add(each);
            }
        }

        double[] each(String identity, double floor) {
            return nanosByReplicate.stream()
                    .mapToDouble(one -> floor + one.getOrDefault(identity, 0.0))
                    .toArray();
        }

        double total() {
            return nanos.values().stream().mapToDouble(Double::doubleValue).sum();
        }

        Outcall mainSite(String identity) {
            return sites.entrySet().stream()
                    .filter(site -> site.getKey().identity().equals(identity))
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow()
                    .getKey();
        }
    }

    OutcallChanges(Timed before, Timed after) {
        this.before = before;
        this.after = after;
        old = new Side(before);
        now = new Side(after);
    }

    Set<String> identities() {
        Set<String> all = new TreeSet<>(old.nanos.keySet());
        all.addAll(now.nanos.keySet());
        return all;
    }

    /** Those that are large enough to report, with their impact in nanoseconds. */
    List<Finding> candidates(boolean replicatesAreRuns, double minEffect, Map<String, String> sourceFiles) {
        List<Finding> findings = new ArrayList<>();
        double latency = before.all().mean();
        double floor = FLOOR * latency;
        double netChange = now.total() - old.total();
        for (String identity : identities()) {
            double was = old.nanos.getOrDefault(identity, 0.0);
            double is = now.nanos.getOrDefault(identity, 0.0);
            // A statement that was only reworded has taken the place of another.
            boolean replaced = (was == 0 || is == 0) && netChange / (is - was) < 0.5;
            if (replaced
                    || Math.abs(is - was) < Math.max(minEffect, LEAST_CHANGE) * latency
                    || Math.max(is / was, was / is) < LEAST_RATIO) {
                continue;
            }
            Shift shift = Shift.of(old.each(identity, floor), now.each(identity, floor), replicatesAreRuns);
            Outcall outcall = (is > 0 ? now : old).mainSite(identity);
            double callsBefore = old.calls.getOrDefault(identity, 0.0);
            double callsAfter = now.calls.getOrDefault(identity, 0.0);
            findings.add(new Finding(
                    outcall.site() == null ? after.useCase() : outcall.method(),
                    after.useCase(),
                    (is - was) / latency,
                    Math.max(-was, (is + floor) / shift.margin() - floor - was) / latency,
                    ((is + floor) * shift.margin() - floor - was) / latency,
                    shift.pValue(),
                    was / latency,
                    (is - was) * before.all().count(),
                    outcall.event().equals(Event.SQL) ? Finding.Place.SQL : Finding.Place.HTTP,
                    "",
                    List.of(),
                    Math.round(callsBefore * old.executions),
                    Math.round(callsAfter * now.executions),
                    null,
                    outcall.file(sourceFiles),
                    outcall.line(),
                    new Finding.Timing(outcall.text(), was / 1e6, is / 1e6, callsBefore, callsAfter)));
        }
        return findings;
    }
}
