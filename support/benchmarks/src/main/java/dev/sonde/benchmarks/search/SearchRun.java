package dev.sonde.benchmarks.search;

import static java.util.Objects.requireNonNull;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.profile.Method;
import dev.sonde.search.Search;
import dev.sonde.search.SearchFiles;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.SearchStatus;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.LiveTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One search of a running server. */
final class SearchRun {
    private static final int REPEATS_OF_THE_BEST = 5;

    private final ProbedServer server;
    private final List<Method> followed;
    private final List<Ranks> byGeneration = new ArrayList<>();
    private long rankingNanos;

    private SearchRun(ProbedServer server, List<Method> followed) {
        this.server = server;
        this.followed = followed;
    }

    /** If there are methods to follow, they are ranked as generations pass. The search is not told of them. */
    static Outcome of(ProbedServer server, Strategy strategy, long seed, List<Method> followed) {
        return new SearchRun(server, followed).run(strategy, seed);
    }

    private Outcome run(Strategy strategy, long seed) {
        Subject subject = server.subject();
        Breeding breeding = subject.breeding(strategy, seed);
        // The paper's search changes no value, so it has no use for a limit on their size.
        SearchOptions options = new SearchOptions(
                breeding,
                Fitness.TIME,
                ProbedServer.TIME_LIMIT,
                subject.budget,
                false,
                SearchOptions.Reach.SEQUENCES,
                1,
                breeding.length());
        try (TrafficClient client = server.newClient()) {
            Search search =
                    new Search(options, server.pool(), new LiveTarget(client, server.agent()), this::clockNanos);
            long start = clockNanos();
            Map<String, SavedInput> saved = new HashMap<>();
            SearchFiles inMemory = (name, input) -> {
                saved.put(name, input);
                return name;
            };
            SearchResult result = search.run(inMemory, progress -> follow(search, progress, seed));
            double seconds = (clockNanos() - start) / 1e9;
            List<Generation> whole = result.course().generations().stream()
                    .filter(generation -> generation.individuals() >= subject.population)
                    .toList();
            if (result.course().ended() != Ending.REQUESTS || whole.isEmpty()) {
                throw new IllegalStateException("The search of " + subject.label() + " ended by "
                        + result.course().ended() + " after " + whole.size() + " whole generations. "
                        + result.warnings());
            }
            SlowAndFastTraces split = search.split();
            Map<Ranking, List<Method>> rankings = new EnumMap<>(Ranking.class);
            for (Ranking ranking : Ranking.values()) {
                rankings.put(ranking, ranking.head(split, server.agent().code(), seed));
            }
            String slowest = result.notable().inputs().get(0).input().file();
            Input best = new Input(requireNonNull(saved.get(slowest)).requests());
            return new Outcome(
                    result.course().requestsSent(),
                    seconds,
                    whole,
                    Quantiles.median(
                            server.measure(Collections.nCopies(REPEATS_OF_THE_BEST, best)),
                            trial -> trial.cost(Fitness.TIME)),
                    best.requests().stream().map(Request::label).toList(),
                    rankings,
                    byGeneration,
                    result.course().evidence(),
                    result.warnings());
        }
    }

    private boolean follow(Search search, SearchStatus progress, long seed) {
        int finished = progress.generations().size();
        if (!followed.isEmpty() && finished >= Outcome.rankedGeneration(byGeneration.size())) {
            long start = System.nanoTime();
            byGeneration.add(Ranks.of(
                    followed,
                    Ranking.CONTRAST.all(search.split(), server.agent().code(), seed)));
            rankingNanos += System.nanoTime() - start;
        }
        return true;
    }

    private long clockNanos() {
        return System.nanoTime() - rankingNanos;
    }
}
