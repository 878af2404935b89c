package dev.sonde.search.explain;

import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.MutationLimits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Measures variants of one slow input. Where counted work is what makes it slow, variants are compared by that, since
 * it has no noise.
 */
final class VariantMeasurer {
    /** A variant still shows the slowdown if it keeps this share of the original's cost. */
    private static final double KEPT = 0.7;

    /** The same work gets quicker as it is compiled, so beside counted work the cost is only checked loosely. */
    private static final double KEPT_BESIDE_WORK = 0.35;

    /** Below this, a pause can double a time. */
    private static final double BRIEF_MILLIS = 150;

    /** A run, with its costliest request on the slow route. */
    record Reading(Trial trial, Observation slow) {
        Input input() {
            return trial.input();
        }

        int status() {
            return slow.exchange().status();
        }
    }

    final Fitness fitness;
    final Fitness comparedBy;
    final MutationLimits limits;

    private final TrialRunner trials;
    private final String route;
    private final Map<Input, Optional<Reading>> readings = new HashMap<>();
    private final Reading original;
    private Reading least;
    private boolean cutShort;

    /** One timeout ends the experiments, since each may leave a thread stuck. */
    private boolean timedOut;

    VariantMeasurer(TrialRunner trials, Fitness fitness, MutationLimits limits, Reading original) {
        this.trials = trials;
        this.fitness = fitness;
        this.limits = limits;
        this.comparedBy = fitness != Fitness.ALLOC && original.slow.isCounted() ? Fitness.WORK : fitness;
        this.route = Dimension.route(original.slow.request());
        this.original = original;
        this.least = original;
        readings.put(original.input(), Optional.of(original));
    }

    /** The last variant that kept most of the slowdown. */
    Reading least() {
        return least;
    }

    boolean wasCutShort() {
        return cutShort;
    }

    double of(Reading reading) {
        return reading.slow.cost(comparedBy);
    }

    /** Tries a variant, which becomes the least one if it keeps most of the slowdown. */
    boolean accepts(Input variant) {
        Optional<Reading> reading = read(variant)
                .filter(one -> one.status() == original.status() && of(one) >= KEPT * of(original))
                .filter(one -> one.slow.cost(fitness) >= KEPT_BESIDE_WORK * original.slow.cost(fitness));
        reading.ifPresent(one -> least = one);
        return reading.isPresent();
    }

    /**
     * Measures a variant. Nothing if it may not be sent, got no answer, or the budget has ended. Where time matters it
     * is run twice, and the cheaper run counts.
     */
    Optional<Reading> read(Input variant) {
        if (!readings.containsKey(variant) && limits.allow(variant, original.input())) {
            Optional<Reading> first = run(variant);
            boolean noisy = comparedBy == Fitness.TIME || comparedBy == Fitness.CPU;
            Optional<Reading> second = first.filter(one -> noisy || one.slow.cost(Fitness.TIME) < BRIEF_MILLIS)
                    .flatMap(one -> run(variant));
            if (first.isPresent() || trials.ending().isEmpty()) {
                readings.put(
                        variant,
                        Stream.concat(first.stream(), second.stream())
                                .min(Comparator.comparingDouble(one -> one.slow.cost(fitness))));
            }
        }
        return readings.getOrDefault(variant, Optional.empty());
    }

    private Optional<Reading> run(Input variant) {
        if (timedOut || variant.requests().stream().map(Dimension::route).noneMatch(route::equals)) {
            return Optional.empty();
        }
        List<Trial> done = trials.run(List.of(variant));
        timedOut = done.stream().anyMatch(Trial::timedOut);
        Optional<Reading> reading = done.stream()
                .filter(trial -> trial.complete() && !trial.timedOut())
                .flatMap(trial -> trial.observations().stream()
                        .filter(one -> one.isMeasurement()
                                && Dimension.route(one.request()).equals(route))
                        .map(one -> new Reading(trial, one)))
                .max(Comparator.comparingDouble(this::of));
        cutShort |= timedOut || (reading.isEmpty() && trials.ending().isPresent());
        return reading;
    }
}
