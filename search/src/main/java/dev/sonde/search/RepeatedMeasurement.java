package dev.sonde.search;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.Request;
import dev.sonde.search.SearchResult.SlowInput;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.InputFile;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialSupervisor;
import dev.sonde.search.trial.TrialSupervisor.Timeout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Measures the slowest inputs and the requests that looked slow several times more, each alone and in turns, so that
 * none is reported for one unlucky run.
 *
 * @param repeats gets the trials of each input that is measured again
 */
record RepeatedMeasurement(
        TrialSupervisor supervisor, Observations observations, Fitness fitness, Map<Input, List<Trial>> repeats) {
    private static final int ROUNDS = 5;

    /** The candidates are chosen so that this many rounds fit in what is left. */
    private static final int ROUNDS_THAT_MUST_FIT = 3;

    private static final double MOST_OF_THE_REST = 0.7;

    private static final int MAX_SEQUENCES = 5;
    private static final int MAX_SUSPECTS = 20;
    private static final int MAX_REPORTED = 10;

    /** The requests that have looked slow so far, costliest first. */
    List<Observation> suspects() {
        double threshold =
                SlowAndFastTraces.of(observations, List.of(), fitness).threshold();
        return observations.firsts().stream()
                .filter(first -> typical(first, fitness) >= threshold && !supervisor.isBarred(first.request()))
                .sorted(Comparator.comparingDouble(first -> -typical(first, fitness)))
                .limit(MAX_SUSPECTS)
                .toList();
    }

    private double typical(Observation first, Fitness measure) {
        return Quantiles.median(observations.of(first), one -> one.cost(measure));
    }

    /** {@code grown} are inputs that growth found slow; they are measured whatever else is. */
    void measure(List<Trial> grown, List<Trial> sequences, Budget budget) {
        Map<Input, Double> millis = new LinkedHashMap<>();
        List<Observation> suspects = suspects();
        grown.forEach(trial -> millis.put(trial.input(), trial.cost(Fitness.TIME)));
        for (int rank = 0; rank < MAX_SUSPECTS; rank++) {
            if (rank < suspects.size()) {
                millis.put(Input.of(suspects.get(rank).request()), typical(suspects.get(rank), Fitness.TIME));
            }
            if (rank < Math.min(MAX_SEQUENCES, sequences.size())) {
                millis.put(sequences.get(rank).input(), sequences.get(rank).cost(Fitness.TIME));
            }
        }
        // The worst request and the worst sequence are measured whatever is left.
        int certain = grown.size() + Math.min(1, suspects.size()) + Math.min(1, sequences.size());
        List<Input> chosen = new ArrayList<>();
        double millisLeft = budget.millisLeft() / ROUNDS_THAT_MUST_FIT;
        long requestsLeft = budget.requestsLeft() / ROUNDS_THAT_MUST_FIT;
        for (Map.Entry<Input, Double> candidate : millis.entrySet()) {
            int requests = candidate.getKey().requests().size();
            if (chosen.size() < certain || (candidate.getValue() <= millisLeft && requests <= requestsLeft)) {
                chosen.add(candidate.getKey());
                millisLeft -= candidate.getValue();
                requestsLeft -= requests;
            }
        }
        // An input with too few runs cannot be reported, so those that are always measured may use the next phase's
        // budget.
        if (millisLeft < 0) {
            double needed = budget.millisLeft() - ROUNDS_THAT_MUST_FIT * millisLeft;
            long left = Math.max(1, budget.timeLeft().toMillis());
            double ofTheRest = Math.min(MOST_OF_THE_REST, 1.2 * needed / left);
            budget.allow(Math.max(budget.allowed(), budget.spent() + (1 - budget.spent()) * ofTheRest));
        }
        for (int round = 0; round < ROUNDS; round++) {
            List<Trial> trials = supervisor.run(chosen);
            observations.add(trials);
            trials.stream()
                    .filter(trial -> trial.complete() && !trial.timedOut())
                    .forEach(trial -> repeats.computeIfAbsent(trial.input(), input -> new ArrayList<>())
                            .add(trial));
        }
    }

    /**
     * The inputs to report, costliest first: those that timed out, and those measured again, by those measurements
     * alone. A search that was cut short has only its first measurements to offer.
     */
    List<SlowInput> slowest(List<Trial> sequences, Collection<Request> slowRequests, SearchFiles files) {
        List<List<Trial>> runs = new ArrayList<>();
        repeats.forEach((input, trials) -> {
            boolean led = sequences.stream().anyMatch(leader -> leader.input().equals(input));
            if (slowRequests.isEmpty() ? led : input.requests().stream().anyMatch(slowRequests::contains)) {
                runs.add(trials);
            }
        });
        if (runs.isEmpty()) {
            sequences.stream().limit(MAX_SEQUENCES).forEach(trial -> runs.add(List.of(trial)));
        }
        supervisor.timeouts().stream().map(Timeout::trial).distinct().forEach(trial -> runs.add(List.of(trial)));
        runs.replaceAll(trials -> trials.stream()
                .sorted(Comparator.comparingDouble(trial -> trial.cost(fitness)))
                .toList());
        runs.sort(Comparator.comparingDouble(sorted -> -median(sorted).cost(fitness)));
        List<SlowInput> inputs = new ArrayList<>();
        for (List<Trial> sorted : runs.subList(0, Math.min(MAX_REPORTED, runs.size()))) {
            Trial median = median(sorted);
            inputs.add(new SlowInput(
                    median.cost(fitness),
                    sorted.get(0).cost(fitness),
                    sorted.get(sorted.size() - 1).cost(fitness),
                    sorted.size(),
                    median.cost(Fitness.TIME),
                    median.timedOut(),
                    InputFile.save("slow-" + (inputs.size() + 1), median.saved(), files)));
        }
        return inputs;
    }

    private static Trial median(List<Trial> sorted) {
        return sorted.get((sorted.size() - 1) / 2);
    }
}
