package dev.sonde.http.replay;

import dev.sonde.common.Durations;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.traffic.ConcurrentRun;
import dev.sonde.http.traffic.Exchange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The runs of a replay.
 *
 * @param measured how many of the last runs count; those before were warm-up
 */
public record ReplayTimings(SavedInput input, List<ConcurrentRun> runs, int measured) {
    /**
     * One step over all runs. User and position count from 1.
     *
     * @param exchange the first unexpected one, or else the last
     * @param millis the median of the measured runs
     * @param problem what was unexpected, or empty
     */
    public record StepResult(
            int user, int position, SavedRequest saved, Exchange exchange, double millis, String problem) {}

    public ReplayTimings {
        runs = List.copyOf(runs);
    }

    /** The median of the measured runs. */
    public double millis() {
        return Quantiles.median(measuredRuns(), ConcurrentRun::millis);
    }

    public double firstMillis() {
        return runs.get(0).millis();
    }

    /** The median of all runs but the first, which shows what a cache saves. */
    public Optional<Double> repeatMillis() {
        return runs.size() == 1
                ? Optional.empty()
                : Optional.of(Quantiles.median(runs.subList(1, runs.size()), ConcurrentRun::millis));
    }

    public List<ConcurrentRun> measuredRuns() {
        return runs.subList(runs.size() - measured, runs.size());
    }

    /** The steps that the last run reached. */
    public List<StepResult> steps() {
        List<StepResult> steps = new ArrayList<>();
        List<List<Exchange>> last = runs.get(runs.size() - 1).users();
        for (int user = 0; user < last.size(); user++) {
            for (int position = 0; position < last.get(user).size(); position++) {
                steps.add(step(user, position));
            }
        }
        return steps;
    }

    /** A sentence for each unexpected status or missing answer, in any run. */
    public List<String> problems() {
        return steps().stream()
                .filter(step -> !step.problem().isEmpty())
                .map(step -> step.saved().request().label() + " " + step.problem() + ".")
                .distinct()
                .toList();
    }

    /** Why the gate fails; empty if it passes. */
    public List<String> failures(Duration budget) {
        List<String> failures = new ArrayList<>(problems());
        if (millis() > budget.toNanos() / 1e6) {
            failures.add(0, Durations.format(millis()) + " is over the budget of " + Durations.format(budget) + ".");
        }
        return failures;
    }

    private StepResult step(int user, int position) {
        SavedRequest saved = input.users().get(user).get(position);
        List<Exchange> all =
                runs.stream().map(run -> run.users().get(user).get(position)).toList();
        Exchange last = all.get(all.size() - 1);
        Exchange shown = all.stream()
                .filter(exchange -> last.answered() && !problem(saved, exchange).isEmpty())
                .findFirst()
                .orElse(last);
        double millis = Quantiles.median(all.subList(all.size() - measured, all.size()), Exchange::millis);
        return new StepResult(user + 1, position + 1, saved, shown, millis, problem(saved, shown));
    }

    private static String problem(SavedRequest saved, Exchange exchange) {
        if (exchange.outcome() == Exchange.Outcome.WITHHELD) {
            return "was not sent: " + exchange.failure();
        }
        if (!exchange.answered()) {
            return exchange.outcome() == Exchange.Outcome.TIMED_OUT ? "timed out" : "failed: " + exchange.failure();
        }
        if (saved.state() == SavedRequest.State.ANSWERED && saved.status() != 0) {
            return exchange.status() == saved.status()
                    ? ""
                    : "answered " + exchange.statusText() + ", but " + saved.status() + " when it was saved";
        }
        // With no status to compare, a quick error must still not pass for a fix.
        return exchange.status() >= 400 ? "answered " + exchange.statusText() : "";
    }
}
