package dev.sonde.search.grow;

import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import dev.sonde.search.value.Dimension;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs changed inputs. A route on which one has timed out gets no more, since each may leave a thread stuck. */
final class VariantRunner {
    private final TrialRunner trials;
    private final Set<String> closedRoutes = new HashSet<>();

    VariantRunner(TrialRunner trials) {
        this.trials = trials;
    }

    boolean isOver() {
        return trials.ending().isPresent();
    }

    boolean isOpen(Input input) {
        return closedRoutes.isEmpty()
                || input.requests().stream().map(Dimension::route).noneMatch(closedRoutes::contains);
    }

    /** Those that were answered, by input. */
    Map<Input, MeasuredInput> run(List<Input> inputs) {
        Map<Input, MeasuredInput> done = new LinkedHashMap<>();
        List<Input> left = inputs.stream().distinct().filter(this::isOpen).toList();
        while (!left.isEmpty()) {
            List<Trial> batch = trials.runUntilTimeout(left);
            batch.forEach(trial -> MeasuredInput.of(trial).ifPresent(one -> done.put(one.input(), one)));
            if (batch.isEmpty() || !batch.get(batch.size() - 1).timedOut()) {
                break;
            }
            Trial last = batch.get(batch.size() - 1);
            last.observations().stream()
                    .filter(Observation::timedOut)
                    .forEach(one -> closedRoutes.add(Dimension.route(one.request())));
            left = left.subList(left.indexOf(last.input()) + 1, left.size()).stream()
                    .filter(this::isOpen)
                    .toList();
        }
        return done;
    }

    /** Runs them again and gives the quicker run of each, so that a pause or cold code is not taken for a cost. */
    List<MeasuredInput> confirm(List<MeasuredInput> measuredInputs) {
        Map<Input, MeasuredInput> again =
                run(measuredInputs.stream().map(MeasuredInput::input).toList());
        return measuredInputs.stream()
                .map(first -> {
                    MeasuredInput second = again.getOrDefault(first.input(), first);
                    return second.cost(Fitness.TIME) < first.cost(Fitness.TIME) ? second : first;
                })
                .toList();
    }
}
