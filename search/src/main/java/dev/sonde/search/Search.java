package dev.sonde.search;

import dev.sonde.core.agent.AgentSession;
import dev.sonde.core.stats.Quantiles;
import dev.sonde.search.SearchResult.Footing;
import dev.sonde.search.SearchResult.Stuck;
import dev.sonde.search.contrast.Bottlenecks;
import dev.sonde.search.contrast.Location;
import dev.sonde.search.contrast.Sides;
import dev.sonde.search.contrast.Split;
import dev.sonde.search.evolve.Evolution;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.evolve.Scores;
import dev.sonde.search.request.Request;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.traffic.Client;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Lab;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.Timeout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One search of one server. */
public final class Search {
    /** Evolution ends here at the latest; the rest of the budget is for measuring the leaders again. */
    private static final double EVOLUTION_SHARE = 0.7;

    private final SearchOptions options;
    private final List<Request> pool;
    private final Client client;
    private final AgentSession agent;
    private final Tracer tracer;
    private final Budget budget;
    private final Observations observations;
    private final List<Generation> generations = new ArrayList<>();
    private Progress.Phase phase = Progress.Phase.WARMING_UP;

    /** The agent must be running {@link Tracer#plan}. The budget's time counts from the first request. */
    public Search(
            SearchOptions options, List<Request> pool, Client client, AgentSession agent, LongSupplier clockNanos) {
        this.options = options;
        this.pool = pool;
        this.client = client;
        this.agent = agent;
        this.tracer = new Tracer(agent);
        this.budget = new Budget(options.time(), options.maxRequests(), clockNanos, client::requestsSent);
        this.observations = new Observations(pool.size());
    }

    /** {@code watcher} sees the progress many times a second, and returns false to stop with the results so far. */
    public SearchResult run(Predicate<Progress> watcher) {
        Fitness fitness = options.fitness();
        try (Lab lab = new Lab(client, tracer, budget, () -> watcher.test(progress()))) {
            new WarmUp(lab, tracer, budget, observations, options).run(pool);

            phase = Progress.Phase.EVOLVING;
            budget.allow(EVOLUTION_SHARE);
            Leaders leaders = new Leaders(lab, observations, fitness);
            Scores scores = new Scores(lab, fitness, observations::add);
            List<Request> favourites =
                    leaders.suspects().stream().map(Observation::request).toList();
            Ending ending = new Evolution(options.breeding(), pool, lab, scores).run(favourites, generations::add);

            phase = Progress.Phase.MEASURING_AGAIN;
            budget.allow(1);
            leaders.measure(scores.leaders(), budget);

            Split split = Split.of(observations, leaders.repeats(), fitness);
            return new SearchResult(
                    fitness,
                    lab.cutShort().orElse(ending),
                    tracer.recognised(),
                    client.requestsSent(),
                    List.copyOf(generations),
                    footing(split),
                    new Bottlenecks(split, fitness, agent.code())
                            .rank(options.breeding().seed()),
                    Sides.of(split, fitness.event()),
                    leaders.slowest(scores.leaders(), split.slow().keySet()),
                    lab.timeouts().stream().map(this::stuck).toList(),
                    new Caches(observations, fitness, agent.code()).find(),
                    lab.death().orElse(null),
                    warnings(lab, split));
        }
    }

    private Progress progress() {
        return new Progress(phase, List.copyOf(generations), client.requestsSent(), budget.timeLeft());
    }

    private Footing footing(Split split) {
        Fitness fitness = options.fitness();
        List<Observation> slow = split.slowTraces();
        return new Footing(
                pool.size(),
                observations.firsts().size(),
                split.slow().size(),
                split.unsure(),
                slow.size(),
                split.fast().size(),
                Stream.concat(slow.stream(), split.fast().stream())
                        .mapToLong(one -> one.trace().samples())
                        .sum(),
                split.threshold(),
                Quantiles.median(slow, one -> one.cost(fitness)),
                Quantiles.median(split.fast(), one -> one.cost(fitness)));
    }

    private Stuck stuck(Timeout timeout) {
        List<Location> stack = timeout.stack().frames().stream()
                .map(frame -> Location.of(frame, agent.code()))
                .toList();
        return new Stuck(timeout.request(), stack, timeout.trial().saved());
    }

    private List<String> warnings(Lab lab, Split split) {
        List<String> warnings = new ArrayList<>();
        int measured = observations.firsts().size();
        if (!tracer.recognised() && measured > 0) {
            warnings.add("The server was not recognised, so requests went one at a time, and what it does when idle was"
                    + " subtracted from each.");
        }
        if (!tracer.seesWaits()) {
            warnings.add("async-profiler did not start (" + agent.started().getFallbackCause()
                    + "), so Flight Recorder took the samples, and a method that waits does not show.");
        }
        if (agent.code().classCount() == 0) {
            warnings.add("No loaded class is included, so no method can be named. Check --include.");
        }
        if (measured < pool.size()) {
            warnings.add((pool.size() - measured) + " of " + pool.size() + " requests were not measured: the search"
                    + " ended first, or the server turned them away.");
        }
        if (split.unsure() > 0) {
            warnings.add(split.unsure() + (split.unsure() == 1 ? " request" : " requests")
                    + " looked slow, with too few measurements to be sure."
                    + (lab.cutShort().isPresent() ? "" : " Raise --time or --max-requests."));
        }
        if (lab.leftRunning()) {
            warnings.add("A request that timed out kept running. Its work is in no other trace, but it may have slowed"
                    + " other requests down.");
        }
        if (client.throttled() > 0) {
            warnings.add("The server answered 429 " + client.throttled() + " times, and the search slowed down."
                    + " Set --rate below its limit.");
        }
        warnings.addAll(agent.losses());
        return warnings;
    }
}
