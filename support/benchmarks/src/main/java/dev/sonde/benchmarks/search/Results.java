package dev.sonde.benchmarks.search;

import dev.sonde.search.evolve.Strategy;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A subject's saved results. Seeds count from 1, and lists are in their order. */
record Results(Subject subject, SavedResults store, int seeds) {
    static final String CANDIDATES = "candidates";

    /** The four runs of each seed. RQ2 and RQ3 share the third. */
    enum Arm {
        GENETIC(Strategy.GENETIC),
        RANDOM(Strategy.RANDOM),
        DELAYED_GENETIC(Strategy.GENETIC),
        DELAYED_RULES(Strategy.RULES);

        final Strategy strategy;

        Arm(Strategy strategy) {
            this.strategy = strategy;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        String run(int seed) {
            return label() + "-" + seed;
        }
    }

    static String delays(int seed) {
        return "delays-" + seed;
    }

    List<Delays> delays() {
        return IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> store.read(delays(seed), Delays.class))
                .toList();
    }

    Candidates candidates() {
        return store.read(CANDIDATES, Candidates.class);
    }

    List<Outcome> of(Arm arm) {
        return IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> store.read(arm.run(seed), Outcome.class))
                .toList();
    }

    /** Where each seed's delays ended. */
    List<Ranks> ranks(Arm arm, Ranking ranking) {
        List<Delays> delays = delays();
        List<Outcome> outcomes = of(arm);
        return IntStream.range(0, seeds)
                .mapToObj(i -> Ranks.of(delays.get(i).methods(), outcomes.get(i).ranking(ranking)))
                .toList();
    }
}
