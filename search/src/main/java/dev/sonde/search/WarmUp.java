package dev.sonde.search;

import dev.sonde.common.TargetException;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.ErrorPages;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.SearchTarget;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialSupervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Sends each request alone, so that classes load and code compiles before anything counts as fitness. */
record WarmUp(
        TrialSupervisor supervisor,
        SearchTarget target,
        Budget budget,
        Observations observations,
        SearchOptions options) {
    private static final double FIRST_PASS_SHARE = 0.35;
    private static final double LATER_PASSES_SHARE = 0.2;
    private static final int MIN_LATER_PASSES = 2;
    private static final int REQUESTS_TO_COMPILE = 300;
    private static final double QUICK_MILLIS = 100;
    private static final Duration FIRST_IDLE_WATCH = Duration.ofMillis(100);

    void run(List<Request> pool) {
        target.learnBackground(FIRST_IDLE_WATCH);
        // The first watch also fetches the names of all probed methods, which could use up a short budget.
        budget.restartClock();
        // Shuffled, so that a budget that ends early has seen a fair sample.
        List<Request> order = new ArrayList<>(pool);
        Collections.shuffle(order, new Random(options.breeding().seed()));
        budget.allow(FIRST_PASS_SHARE);
        List<Trial> firstPass = pass(order);
        if (supervisor.cutShort().isPresent()) {
            return;
        }
        List<Observation> answers =
                firstPass.stream().flatMap(t -> t.observations().stream()).toList();
        if (!options.allowErrors()) {
            ErrorPages.refuse(answers.stream()
                    .map(one -> Map.entry(one.request(), one.exchange()))
                    .toList());
        }
        if (!target.recognised()) {
            try {
                target.learnBackground(Tracer.IDLE_WATCH);
            } catch (TargetException died) {
                // The supervisor meets the same failure at its next request, and keeps the results so far.
                return;
            }
        }

        // Slow requests are warm by now, and the time is better spent on the search.
        double limit = Math.max(QUICK_MILLIS, 4 * Quantiles.median(answers, one -> one.cost(Fitness.TIME)));
        List<Request> quick = answers.stream()
                .filter(one -> one.cost(Fitness.TIME) <= limit)
                .map(Observation::request)
                .toList();
        budget.allow(LATER_PASSES_SHARE);
        int passes = Math.max(MIN_LATER_PASSES, REQUESTS_TO_COMPILE / Math.max(1, quick.size()));
        pass(Collections.nCopies(passes, quick).stream().flatMap(List::stream).toList());
    }

    private List<Trial> pass(List<Request> requests) {
        List<Trial> trials = supervisor.run(requests.stream().map(Input::of).toList());
        observations.add(trials);
        return trials;
    }
}
