package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.diagnose.TimeReader.BatchTotals;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * Turns the lasting slow stretches that {@code explain} found into problems. They are set apart from the normal time, so
 * that a stretch is not taken for steady trouble. What is at stake is their executions' time beyond the normal mean.
 */
final class StretchProblems {
    private static final int MOST_STRETCHES = 3;

    /** A stretch is set apart if it is this much slower. The machine's own drift is less. */
    private static final double LEAST_CHANGE = 0.5;

    /** At least this share of the batches, the quickest, stays normal. */
    private static final double LEAST_NORMAL = 0.25;

    /** A problem within a stretch is its cause if it accounts for this much of the slowdown. */
    private static final double CAUSE = 0.4;

    private static final Set<String> OF_WARM_UP = Set.of(
            "vm.compile.time", "vm.code.interpreted", "vm.code.c1", "vm.class.time", "vm.class.loads", "vm.deopt");

    final List<Phenomenon> stretches;
    private final NavigableMap<Long, BatchTotals> batches;

    /** The index of its stretch, by the start of each batch that is in one. */
    private final Map<Long, Integer> stretchOfBatch = new HashMap<>();

    StretchProblems(Explanation explanation, NavigableMap<Long, BatchTotals> batches) {
        this.batches = batches;
        stretches = explanation.phenomena().stream()
                .filter(one -> one.isLasting()
                        && one.symptom().during()
                                >= (1 + LEAST_CHANGE) * one.symptom().normal())
                .limit(MOST_STRETCHES)
                .toList();
        for (int i = 0; i < stretches.size(); i++) {
            Phenomenon stretch = stretches.get(i);
            for (Map.Entry<Long, BatchTotals> batch : batches.entrySet()) {
                if (batch.getKey() < 1e9 * stretch.endSeconds()
                        && batch.getValue().endNanos() > 1e9 * stretch.startSeconds()) {
                    stretchOfBatch.putIfAbsent(batch.getKey(), i);
                }
            }
        }
        List<Long> quickestFirst = new ArrayList<>(stretchOfBatch.keySet());
        quickestFirst.sort(Comparator.comparingDouble(start -> {
            BatchTotals batch = batches.floorEntry(start).getValue();
            return batch.latencyNanos() / (double) batch.executions();
        }));
        while (stretchOfBatch.size() > (1 - LEAST_NORMAL) * batches.size()) {
            stretchOfBatch.remove(quickestFirst.remove(0));
        }
    }

    /** The times of the stretch with this index, or with -1 the normal ones. */
    LongPredicate times(int index) {
        return nanos -> {
            Map.Entry<Long, BatchTotals> batch = batches.floorEntry(nanos);
            boolean inBatch = batch != null && nanos < batch.getValue().endNanos();
            // A batch in which nothing ended belongs with the next, in which its executions end.
            Long start = inBatch ? batch.getKey() : batches.ceilingKey(nanos);
            return index == (start == null || batch == null ? -1 : stretchOfBatch.getOrDefault(start, -1));
        };
    }

    /** {@code steady} are the normal time's problems, and {@code whole} has all of the recording. */
    List<Suspect> find(int index, Period during, Period normal, List<Suspect> steady, Period whole) {
        Phenomenon stretch = stretches.get(index);
        boolean fromTheStart = stretchOfBatch.getOrDefault(batches.firstKey(), -1) == index;
        Map<String, Double> coldShares = new HashMap<>();
        during.useCases.forEach(time -> coldShares.put(time.name, new MachineProblems(during, time).coldShare()));
        List<Suspect> within = during.suspects();
        List<Suspect> found = new ArrayList<>();
        for (UseCaseTime time : during.useCases) {
            UseCaseTime usual =
                    normal.useCase(time.name).filter(one -> one.executions > 0).orElse(null);
            UseCaseTime all = whole.useCase(time.name).orElse(null);
            if (all == null || time.executions == 0) {
                continue;
            }
            if (usual == null) {
                // It ran only then, so it has no normal to be compared with, and is judged by itself.
                within.stream().filter(one -> one.of.equals(time)).forEach(one -> found.add(one.within(all, 1)));
                continue;
            }
            double slower = time.millisEach(time.nanos) - usual.millisEach(usual.nanos);
            double nanos = 1e6 * slower * (double) time.executions;
            double cold = coldShares.getOrDefault(time.name, 0.0);
            boolean warmUp = fromTheStart
                    && (cold >= CAUSE
                            || MachineProblems.compilesMore(during, normal)
                            || stretch.causes().stream().anyMatch(cause -> OF_WARM_UP.contains(cause.metric())));
            ProblemKind kind = warmUp ? ProblemKind.WARM_UP : ProblemKind.SLOW_STRETCH;
            // A loop is a problem whenever it runs, and a gate must see it.
            for (Suspect loop : within) {
                if (loop.kind.isLoop()
                        && loop.of.equals(time)
                        && steady.stream()
                                .noneMatch(one ->
                                        one.of.equals(usual) && one.identity().equals(loop.identity()))) {
                    nanos -= loop.nanos;
                    loop.evidence.add("It ran only in a slow stretch. " + stretch.summary() + ".");
                    found.add(loop.within(all, 1));
                }
            }
            if (warmUp) {
                nanos -= leaveToSteady(within, steady, time, usual);
            }
            if (!all.reaches(kind, nanos) || (warmUp && !whole.warmth.wasColdByItself())) {
                continue;
            }
            Suspect suspect = new Suspect(kind, all, warmUp ? "Warm-up" : "A slow stretch");
            suspect.nanos = nanos;
            suspect.span = new Suspect.Span(stretch.startSeconds(), stretch.endSeconds());
            suspect.evidence.add(stretch.summary() + ": " + Amounts.plural(time.executions, "execution") + " took "
                    + Durations.format(time.millisEach(time.nanos)) + " against "
                    + Durations.format(usual.millisEach(usual.nanos)) + ".");
            if (warmUp) {
                suspect.evidence.add(new MachineProblems(during, time).compiling(cold));
            } else {
                addCause(stretch, causeAmong(within, steady, time, slower), suspect);
            }
            found.add(suspect);
        }
        return found;
    }

    /**
     * Cold code makes a steady problem cost more too, and mending the problem would save that as well. A hot method gets
     * nothing, since it may be all that the use case does. Returns the time that the problems got.
     */
    private static double leaveToSteady(
            List<Suspect> within, List<Suspect> steady, UseCaseTime time, UseCaseTime usual) {
        double given = 0;
        for (Suspect one : steady) {
            if (one.of.equals(usual) && one.kind != ProblemKind.HOT_METHOD) {
                double then = within.stream()
                        .filter(same -> same.of.equals(time) && same.identity().equals(one.identity()))
                        .mapToDouble(same -> same.nanos)
                        .sum();
                double more = Math.max(0, then - one.nanos * (double) time.executions / (double) usual.executions);
                one.inStretchesNanos += more;
                given += more;
            }
        }
        return given;
    }

    private static Optional<Suspect> causeAmong(
            List<Suspect> within, List<Suspect> steady, UseCaseTime time, double slowerMillis) {
        return within.stream()
                .filter(one -> one.of.equals(time))
                .filter(one -> time.millisEach(one.nanos)
                                - steady.stream()
                                        .filter(usual -> usual.of.name.equals(time.name)
                                                && usual.identity().equals(one.identity()))
                                        .mapToDouble(usual -> usual.of.millisEach(usual.nanos))
                                        .sum()
                        >= CAUSE * slowerMillis)
                .max(Comparator.comparingDouble(one -> one.nanos));
    }

    private static void addCause(Phenomenon stretch, Optional<Suspect> cause, Suspect suspect) {
        cause.ifPresent(one -> {
            suspect.evidence.add("What was different then: " + Character.toLowerCase(one.title.charAt(0))
                    + one.title.substring(1) + ".");
            suspect.evidence.addAll(one.evidence);
            suspect.brings.add(one.kind);
            suspect.at = one.at;
            suspect.statement = one.statement;
            suspect.remedy = Remedies.of(ProblemKind.SLOW_STRETCH, List.of(), Map.of()) + " " + one.remedy();
        });
        stretch.causes().stream()
                .findFirst()
                .ifPresent(
                        likely -> suspect.evidence.add("The metric that accounts for it is " + likely.metric() + "."));
        if (cause.isEmpty()) {
            stretch.activity().methods().stream()
                    .findFirst()
                    .ifPresent(active -> suspect.at = active.applicationLine());
        }
        if (cause.isEmpty() && stretch.causes().isEmpty()) {
            suspect.evidence.add("Nothing that was measured accounts for it.");
        }
    }

    /** The spikes and periodic slowdowns. Their time stays with the normal, so they count only if no problem has it. */
    static Optional<Suspect> briefOnes(Explanation explanation, Period whole, List<Suspect> others) {
        UseCaseTime time = whole.useCases.stream()
                .filter(one -> one.executions > 0)
                .max(Comparator.comparingDouble(one -> one.nanos))
                .orElse(null);
        Phenomenon worst = explanation.phenomena().stream()
                .filter(one -> !one.isLasting())
                .max(Comparator.comparingDouble(whole::lostIn))
                .orElse(null);
        if (time == null || worst == null) {
            return Optional.empty();
        }
        double nanos = whole.lostIn(worst);
        if (nanos < Threshold.of(ProblemKind.SLOW_STRETCH).share() * whole.nanos()
                || !time.reaches(ProblemKind.SLOW_STRETCH, nanos)
                || others.stream()
                        .anyMatch(other -> other.kind != ProblemKind.SLOW_STRETCH
                                && 2 * other.nanos >= nanos
                                && mayComeInBursts(other))) {
            return Optional.empty();
        }
        Suspect suspect = new Suspect(ProblemKind.SLOW_STRETCH, time, "A brief slowdown");
        suspect.nanos = nanos;
        suspect.span = new Suspect.Span(worst.startSeconds(), worst.endSeconds());
        suspect.evidence.add(worst.summary() + ": executions took "
                + Durations.format(worst.symptom().during() / 1e6) + " against "
                + Durations.format(worst.symptom().normal() / 1e6) + ".");
        addCause(worst, Optional.empty(), suspect);
        return Optional.of(suspect);
    }

    private static boolean mayComeInBursts(Suspect other) {
        return !other.kind.isLoop() && other.kind != ProblemKind.PATTERN && other.kind != ProblemKind.EXCEPTIONS;
    }
}
