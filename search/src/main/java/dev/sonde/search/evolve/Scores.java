package dev.sonde.search.evolve;

import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.Trials;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** Remembered fitness: an input that has been tried is not sent again. */
public final class Scores {
    private static final int LEADERS = 10;

    private final Trials trials;
    private final Fitness fitness;
    private final Consumer<List<Trial>> observer;
    private final Map<Input, Double> known = new LinkedHashMap<>();

    /** Only these keep their traces. */
    private final List<Trial> leaders = new ArrayList<>();

    public Scores(Trials trials, Fitness fitness, Consumer<List<Trial>> observer) {
        this.trials = trials;
        this.fitness = fitness;
        this.observer = observer;
    }

    void measure(List<Input> inputs) {
        double record = leaders.isEmpty() ? 0 : leaders.get(0).cost(fitness);
        run(inputs.stream().distinct().filter(one -> !known.containsKey(one)).toList());
        // A pause would be remembered for ever and breed, so a new record has to be shown twice.
        if (!leaders.isEmpty() && leaders.get(0).cost(fitness) > record) {
            run(List.of(leaders.get(0).input()));
        }
    }

    private void run(List<Input> inputs) {
        List<Trial> done = trials.run(inputs);
        observer.accept(done);
        for (Trial trial : done) {
            double cost = trial.cost(fitness);
            if (trial.complete() && cost < known.getOrDefault(trial.input(), Double.POSITIVE_INFINITY)) {
                known.put(trial.input(), cost);
                leaders.removeIf(leader -> leader.input().equals(trial.input()));
                if (!trial.timedOut()) {
                    leaders.add(trial);
                }
            }
        }
        leaders.sort(Comparator.comparingDouble(trial -> -trial.cost(fitness)));
        leaders.subList(Math.min(LEADERS, leaders.size()), leaders.size()).clear();
    }

    OptionalDouble of(Input input) {
        Double cost = known.get(input);
        return cost == null ? OptionalDouble.empty() : OptionalDouble.of(cost);
    }

    /** The costliest inputs that were answered in time, worst first. */
    public List<Trial> leaders() {
        return List.copyOf(leaders);
    }

    /** The cost of every input that has been tried. */
    public Map<Input, Double> all() {
        return Collections.unmodifiableMap(known);
    }
}
