package dev.sonde.search;

import dev.sonde.common.Setting;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Location;
import dev.sonde.search.SearchOptions.Reach;
import dev.sonde.search.contrast.Bottlenecks;
import dev.sonde.search.contrast.MeanStacks;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.evolve.Evolution;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.evolve.Scores;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.explain.SearchFindings;
import dev.sonde.search.grow.Growth;
import dev.sonde.search.rules.SlowInputRules;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.InputFile;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.SearchTarget;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialSupervisor;
import dev.sonde.search.trial.TrialSupervisor.Timeout;
import dev.sonde.search.value.MutationLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search of one server. It warms the server up, evolves sequences of requests, grows their values, measures the
 * slowest inputs again, and explains them. Each phase gets a share of one {@link Budget}.
 */
public final class Search {
    /**
     * A request is grown until this many runs of it would take the search's whole time, or {@link #SLOW_IN_A_TIMEOUT}
     * runs the timeout. Explaining it takes dozens of runs, which must fit.
     */
    private static final double SLOW_IN_A_SEARCH = 120;

    private static final double SLOW_IN_A_TIMEOUT = 8;

    private static final int ROUTES_NAMED = 3;

    /** The same for a search of single requests. That grows more findings, so each must be quicker to explain. */
    private static final double SLOW_IN_A_SEARCH_OF_SINGLES = 400;

    /** The share that each phase may spend of what is left when it begins. Explaining gets the rest. */
    private record Plan(double evolving, double growing, double measuring) {}

    private List<Request> favoured = List.of();
    private @Nullable String subject;
    private final SearchOptions options;
    private List<Request> pool;
    private final SearchTarget target;
    private final Budget budget;
    private final Observations observations;
    private final List<Generation> generations = new ArrayList<>();
    private final Map<Input, List<Trial>> repeats = new LinkedHashMap<>();
    private SearchStatus.Phase phase = SearchStatus.Phase.WARMING_UP;

    /** The budget's time counts from the first request. {@link #run} closes the target. */
    public Search(SearchOptions options, List<Request> pool, SearchTarget target, LongSupplier clockNanos) {
        this.options = options;
        this.pool = pool;
        this.target = target;
        this.budget = new Budget(options.time(), options.maxRequests(), clockNanos, target::requestsSent);
        this.observations = new Observations(pool.size());
    }

    /** {@code watcher} sees the progress many times a second, and returns false to stop with the results so far. */
    public SearchResult run(SearchFiles files, Predicate<SearchStatus> watcher) {
        Fitness fitness = options.fitness();
        long seed = options.breeding().seed();
        Plan plan = plan();
        try (target) {
            TrialSupervisor supervisor = new TrialSupervisor(target, budget, () -> watcher.test(progress()));
            new WarmUp(supervisor, target, budget, observations, options).run(pool);
            pool = pool.stream().map(target::withTemplate).toList();
            favoured = favoured.stream().map(target::withTemplate).toList();

            begin(SearchStatus.Phase.EVOLVING, plan.evolving);
            RepeatedMeasurement remeasured = new RepeatedMeasurement(supervisor, observations, fitness, repeats);
            Scores scores = new Scores(supervisor, fitness, observations::add);
            List<Request> favourites = Stream.concat(
                            remeasured.suspects().stream().map(Observation::request), favoured.stream())
                    .toList();
            Ending ending =
                    new Evolution(options.breeding(), pool, supervisor, scores).run(favourites, generations::add);

            List<Trial> grown = List.of();
            if (plan.growing > 0 && supervisor.cutShort().isEmpty()) {
                begin(SearchStatus.Phase.GROWING, plan.growing);
                grown = new Growth(pool, supervisor, limits(), fitness, seed)
                        .run(GrowthSeeds.of(observations, scores.leaders()), budget);
                observations.add(grown);
                observations.add(supervisor.timeouts().stream()
                        .map(Timeout::trial)
                        .filter(this::isGrown)
                        .toList());
            }

            begin(SearchStatus.Phase.MEASURING_AGAIN, plan.measuring);
            remeasured.measure(grown, scores.leaders(), budget);
            SlowAndFastTraces split = split();
            Bottlenecks bottlenecks = new Bottlenecks(split, fitness, target.code());

            List<SearchFinding> findings = List.of();
            if (options.reach() != Reach.SEQUENCES && !split.slow().isEmpty()) {
                begin(SearchStatus.Phase.EXPLAINING, 1);
                findings = new SearchFindings(supervisor, budget, limits(), fitness, split)
                        .explain(repeats.values(), bottlenecks, files);
            }
            SearchTarget.Problems problems = target.problems();
            Optional<TrialSupervisor.Death> death = supervisor.death();
            return new SearchResult(
                    setup(),
                    new SearchResult.Course(
                            supervisor.cutShort().orElse(ending),
                            target.recognised(),
                            target.requestsSent(),
                            List.copyOf(generations),
                            evidence(split),
                            death.map(TrialSupervisor.Death::cause).orElse(null)),
                    new SearchResult.Causes(
                            bottlenecks.rank(seed),
                            Outbound.rank(split),
                            findings,
                            SlowInputRules.learn(scores.all(), new Random(seed)).list()),
                    new SearchResult.NotableInputs(
                            remeasured.slowest(scores.leaders(), split.slow().keySet(), files),
                            timedOut(supervisor.timeouts(), files),
                            new CacheDetector(observations, fitness, target.code()).find(),
                            death.map(TrialSupervisor.Death::inFlight)
                                    .filter(input -> !input.users().isEmpty())
                                    .map(input -> InputFile.save("in-flight", input, files))
                                    .orElse(null)),
                    files.finish(MeanStacks.of(split, fitness.event())),
                    problems.unprobed().stream()
                            .map(one -> new SearchResult.Unprobed(one.getName(), one.getWhy()))
                            .toList(),
                    warnings(supervisor, split, problems));
        }
    }

    /** The traces so far. A watcher may call it. */
    public SlowAndFastTraces split() {
        return SlowAndFastTraces.of(observations, repeats.values(), options.fitness());
    }

    /**
     * Has the genetic strategy put these of the pool's requests into its first generation, after those that looked slow
     * in the warm-up.
     */
    public Search favouring(List<Request> requests) {
        favoured = requests;
        return this;
    }

    /** Names the method that the server stands in front of. */
    public Search ofMethod(String name) {
        subject = name;
        return this;
    }

    private Plan plan() {
        return switch (options.reach()) {
            case SEQUENCES -> new Plan(0.7, 0, 1);
            case REQUESTS -> new Plan(0.6, 0, 0.65);
            // Random search is the baseline, and learns nothing from what it measures.
            case VALUES ->
                options.breeding().strategy() == Strategy.RANDOM
                        ? new Plan(0.6, 0, 0.5) // Single requests have no order to evolve.
                        : isOfSingleRequests() ? new Plan(0.03, 0.62, 0.3) : new Plan(0.25, 0.55, 0.4);
        };
    }

    private boolean isOfSingleRequests() {
        return options.maxLength() == 1 && options.breeding().users() == 1;
    }

    private void begin(SearchStatus.Phase next, double shareOfRest) {
        phase = next;
        budget.allowOfRest(shareOfRest);
    }

    private MutationLimits limits() {
        double millis = Math.min(
                target.timeout().toMillis() / SLOW_IN_A_TIMEOUT,
                options.time().toMillis() / (isOfSingleRequests() ? SLOW_IN_A_SEARCH_OF_SINGLES : SLOW_IN_A_SEARCH));
        return new MutationLimits(
                options.reach() == Reach.VALUES, options.maxBytes(), options.maxLength(), millis, target::allows);
    }

    private boolean isGrown(Trial trial) {
        return !pool.containsAll(trial.input().requests());
    }

    private int given() {
        return (int) observations.firsts().stream()
                .map(Observation::request)
                .filter(Set.copyOf(pool)::contains)
                .count();
    }

    private SearchStatus progress() {
        return new SearchStatus(phase, List.copyOf(generations), target.requestsSent(), budget.timeLeft());
    }

    private SearchResult.Setup setup() {
        return new SearchResult.Setup(
                SearchResult.KIND,
                target.url(),
                subject,
                options.breeding().strategy(),
                options.fitness(),
                options.fitness().unit(),
                options.breeding().seed());
    }

    private SearchResult.Evidence evidence(SlowAndFastTraces split) {
        Fitness fitness = options.fitness();
        List<Observation> slow = split.slowTraces();
        int measured = observations.firsts().size();
        int grown = measured - given();
        return new SearchResult.Evidence(
                new SearchResult.RequestTally(
                        pool.size() + grown, measured, grown, split.slow().size(), split.unsure()),
                slow.size(),
                split.fast().size(),
                Stream.concat(slow.stream(), split.fast().stream())
                        .mapToLong(one -> one.trace().samples())
                        .sum(),
                split.threshold(),
                Quantiles.median(slow, one -> one.cost(fitness)),
                Quantiles.median(split.fast(), one -> one.cost(fitness)));
    }

    private List<SearchResult.TimedOut> timedOut(List<Timeout> timeouts, SearchFiles files) {
        List<SearchResult.TimedOut> all = new ArrayList<>();
        for (Timeout timeout : timeouts) {
            List<Location> stack =
                    timeout.stack().frames().stream().map(target.code()::locate).toList();
            String file =
                    files.save("timeout-" + (all.size() + 1), timeout.trial().saved());
            all.add(new SearchResult.TimedOut(MaskedRequest.of(timeout.request()), stack, file));
        }
        return all;
    }

    private List<String> warnings(TrialSupervisor supervisor, SlowAndFastTraces split, SearchTarget.Problems problems) {
        List<String> warnings = new ArrayList<>();
        int measured = given();
        if (!target.recognised() && measured > 0) {
            warnings.add("The server was not recognised, so requests went one at a time, and what it does when idle was"
                    + " subtracted from each.");
        }
        List<MaskedRequest> routes = problems.routesInWindows();
        if (!routes.isEmpty()) {
            warnings.add("Work ran outside the traces of "
                    + routes.stream().limit(ROUTES_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                    + (routes.size() > ROUTES_NAMED ? " and " + (routes.size() - ROUTES_NAMED) + " more routes" : "")
                    + ". Requests of such a route went one at a time, and each was charged all that the server did"
                    + " beyond its idle background.");
        }
        if (!problems.samplerFailure().isEmpty()) {
            warnings.add("async-profiler did not start (" + problems.samplerFailure()
                    + "), so Flight Recorder took the samples, and a method that waits does not show.");
        }
        if (target.code().classCount() == 0) {
            warnings.add("No loaded class is included, so no method can be named. Check " + Setting.INCLUDE + ".");
        }
        if (measured < pool.size()) {
            warnings.add((pool.size() - measured) + " of " + pool.size() + " requests were not measured: the search"
                    + " ended first, or the server turned them away.");
        }
        if (split.unsure() > 0) {
            warnings.add(split.unsure() + (split.unsure() == 1 ? " request" : " requests")
                    + " looked slow, with too few measurements to be sure."
                    + (supervisor.cutShort().isPresent()
                            ? ""
                            : " Raise " + Setting.TIME + " or " + Setting.MAX_REQUESTS + "."));
        }
        if (supervisor.leftRunning()) {
            warnings.add("A request that timed out kept running. Its work is in no other trace, but it may have slowed"
                    + " other requests down.");
        }
        if (problems.throttled() > 0) {
            warnings.add("The server answered 429 " + problems.throttled() + " times, and the search slowed down."
                    + " Set " + Setting.RATE + " below its limit.");
        }
        warnings.addAll(problems.sessionWarnings());
        supervisor.driftWarning().ifPresent(warnings::add);
        if (problems.uncountedRequests() > 0) {
            warnings.add(problems.uncountedRequests() + " requests were not counted in full and are left out, since the"
                    + " agent's share of the heap was used up; a narrower " + Setting.INCLUDE + " needs less.");
        }
        warnings.addAll(problems.agentLosses());
        return warnings;
    }
}
