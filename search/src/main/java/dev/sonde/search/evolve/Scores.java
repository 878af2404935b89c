package dev.sonde.search.evolve;

import static java.util.Objects.requireNonNull;

import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * The fitness of each input that has been run: the least that it has cost. The best input and old measurements are run
 * again, since one that met a pause or uncompiled code would otherwise stay a parent for ever.
 */
public final class Scores {
    private static final int LEADERS = 10;

    /** More trials are kept than {@link #leaders} returns, since some turn out cheaper when they are measured again. */
    private static final int KEPT_TRIALS = 30;

    private static final int ROUNDS_REMEMBERED = 4;
    private static final int RECHECKS_A_ROUND = 3;

    /** {@code round} is the last in which it was run. */
    private record Score(double cost, int round, int runs) {}

    private static final Comparator<Score> BEST_FIRST = Comparator.comparingDouble(Score::cost)
            .thenComparingInt(Score::runs)
            .reversed();

    private final TrialRunner trials;
    private final Fitness fitness;
    private final Consumer<List<Trial>> observer;
    private final Map<Input, Score> known = new LinkedHashMap<>();

    /** Only these keep their traces. */
    private final List<Trial> leaders = new ArrayList<>();

    private int round;

    public Scores(TrialRunner trials, Fitness fitness, Consumer<List<Trial>> observer) {
        this.trials = trials;
        this.fitness = fitness;
        this.observer = observer;
    }

    /** A round is a generation, in which the engine may ask for fitness more than once. */
    void beginRound() {
        round++;
    }

    void measure(List<Input> inputs) {
        run(inputs.stream().distinct().filter(this::isUnknown).toList());
        for (int i = 0; i < RECHECKS_A_ROUND && !leaders.isEmpty(); i++) {
            Input best = leaders.get(0).input();
            Score score = known.get(best);
            if (score != null && (isUnknown(best) || score.runs < 2)) {
                run(List.of(best));
            }
        }
    }

    private boolean isUnknown(Input input) {
        Score score = known.get(input);
        return score == null || (fitness != Fitness.WORK && round - score.round >= ROUNDS_REMEMBERED);
    }

    private void run(List<Input> inputs) {
        List<Trial> done = trials.run(inputs);
        observer.accept(done);
        for (Trial trial : done) {
            if (trial.complete()) {
                known.merge(
                        trial.input(),
                        new Score(trial.cost(fitness), round, 1),
                        (old, now) -> new Score(Math.min(old.cost, now.cost), round, old.runs + 1));
                leaders.removeIf(leader -> leader.input().equals(trial.input()));
                if (!trial.timedOut()) {
                    leaders.add(trial);
                }
            }
        }
        leaders.sort(Comparator.comparing((Trial trial) -> requireNonNull(known.get(trial.input())), BEST_FIRST));
        leaders.subList(Math.min(KEPT_TRIALS, leaders.size()), leaders.size()).clear();
    }

    OptionalDouble of(Input input) {
        Score score = known.get(input);
        return score == null ? OptionalDouble.empty() : OptionalDouble.of(score.cost);
    }

    /** The costliest inputs that were answered in time, worst first. */
    public List<Trial> leaders() {
        return List.copyOf(leaders.subList(0, Math.min(LEADERS, leaders.size())));
    }

    /** The cost of every input that has been tried. */
    public Map<Input, Double> all() {
        Map<Input, Double> costs = new LinkedHashMap<>();
        known.forEach((input, score) -> costs.put(input, score.cost));
        return costs;
    }
}
