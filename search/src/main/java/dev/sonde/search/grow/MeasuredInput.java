package dev.sonde.search.grow;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.MutationLimits;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An input of one user that has been run.
 *
 * @param last its last request, the only one whose cost counts
 * @param millis the time of all its requests
 */
record MeasuredInput(Trial trial, Observation last, double millis, int bytes, String route) {
    /** Added to every size, so that a few bytes less do not outweigh a step towards something costly. */
    private static final int OVERHEAD_BYTES = 256;

    static Optional<MeasuredInput> of(Trial trial) {
        List<Observation> all = trial.observations();
        if (!trial.complete()
                || trial.timedOut()
                || all.size() < trial.input().requests().size()) {
            return Optional.empty();
        }
        Observation last = all.get(all.size() - 1);
        int bytes =
                trial.input().requests().stream().mapToInt(MutationLimits::size).sum();
        return last.isMeasurement()
                ? Optional.of(new MeasuredInput(
                        trial, last, trial.cost(Fitness.TIME), bytes, Dimension.route(last.request())))
                : Optional.empty();
    }

    Input input() {
        return trial.input();
    }

    double cost(Fitness fitness) {
        return last.cost(fitness);
    }

    /** What tells apart work that is not counted: the route, and the method that is blamed for most samples. */
    String place() {
        CodeScope scope = last.trace().counts().scope();
        Map<String, Double> costs = new TreeMap<>(Map.of("", 0.0));
        last.trace()
                .stacks(Event.WALL)
                .forEach((stack, cost) -> scope.blamed(stack)
                        .map(Frame::method)
                        .ifPresent(method -> costs.merge(method.qualifiedName(), cost, Double::sum)));
        return route + " "
                + Collections.max(costs.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }

    double perByte(double cost) {
        return cost / (bytes + OVERHEAD_BYTES);
    }
}
