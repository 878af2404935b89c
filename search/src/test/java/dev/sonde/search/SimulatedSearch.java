package dev.sonde.search;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.InputFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A short search of a simulated application in which each route has one planted cost. Tests change the fields. */
final class SimulatedSearch {
    final SimulatedServer server;
    /** By the name that the result gives as its file. */
    final Map<String, SavedInput> saved = new HashMap<>();

    Strategy strategy = Strategy.GENETIC;
    Fitness fitness = Fitness.TIME;
    SearchOptions.Reach reach = SearchOptions.Reach.REQUESTS;
    int users = 1;
    int length = 3;
    int population = 8;
    int generations = 3;
    int stall = 5;
    Duration time = Duration.ofSeconds(40);
    long maxRequests = Long.MAX_VALUE;
    int maxBytes = 3 << 10;
    boolean allowErrors;
    Predicate<SearchStatus> watcher = status -> true;

    private final long seed;
    private final Set<String> cache = new HashSet<>();
    private long rows;

    /** The seed makes both the search's choices and the server's noise. */
    SimulatedSearch(long seed) {
        this.seed = seed;
        this.server = SimulatedServer.withNoise(seed, this::handle);
    }

    private void handle(SimulatedExecution one) {
        one.elapse(0.5);
        one.loop("route", 20);
        String text = SimulatedServer.parameter(one.request, "q");
        long n = number(one.request);
        switch (one.request.url().replaceAll("^/|\\?.*", "")) {
            case "spin" -> one.compute("spin", (double) n);
            case "sleep" -> one.sleep("nap", (double) n);
            case "blocked" -> one.sleep("awaitLock", (double) n);
            case "same" -> one.compute("same", 3);
            case "alloc" -> one.allocate("allocate", (double) (n << 20));
            case "calls" -> one.callRepeatedly("repeat", "tick", n);
            case "brackets" -> one.loop("unclosed", unclosed(text));
            case "cart" -> {
                long items =
                        one.before.stream().filter(Request.get("/add")::equals).count();
                one.compute("priceCart", (double) (40 * items * items));
            }
            case "cached" -> one.compute("fillCache", cache.add(text) ? 300 : 0);
            case "growing" -> one.loop("scanRows", 10_000 * ++rows);
            case "stuck" -> one.compute("forever", 60_000);
            case "status" -> one.status = (int) n;
            case "die" -> one.killsServer = true;
            default -> {}
        }
    }

    private static long number(Request request) {
        String text = SimulatedServer.parameter(request, "n");
        return text.matches("\\d{1,10}") ? Long.parseLong(text) : 0;
    }

    /** The steps of looking for each opening bracket's closer, which are quadratic where there is none. */
    private static long unclosed(String text) {
        long steps = text.length();
        for (int at = text.indexOf('['); at >= 0; at = text.indexOf('[', at + 1)) {
            int end = text.indexOf(']', at);
            steps += (end < 0 ? text.length() : end) - at;
        }
        return steps;
    }

    /** Searches these requests among a dozen quick ones. */
    SearchResult amongQuick(String... targets) {
        List<String> pool = new ArrayList<>(numbered("/quick?i=", 12));
        pool.addAll(pool.size() / 2, List.of(targets));
        return among(pool);
    }

    SearchResult among(List<String> targets) {
        Breeding breeding = new Breeding(
                strategy, users, length, population, generations, new Breeding.Operators(3, 0.3, 0.1), stall, seed);
        SearchOptions options =
                new SearchOptions(breeding, fitness, time, maxRequests, allowErrors, reach, maxBytes, length);
        return new Search(options, targets.stream().map(Request::get).toList(), server, server::nanoTime)
                .run(this::save, watcher);
    }

    private String save(String name, SavedInput input) {
        saved.put(name, input);
        return name;
    }

    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }

    /** The bottlenecks' names, worst first. */
    static List<String> methods(SearchResult result) {
        return result.causes().bottlenecks().stream()
                .map(one -> one.method().replace("app.Work.", ""))
                .toList();
    }

    static List<String> slowestUrls(SearchResult result) {
        return urls(result.notable().inputs().get(0).input());
    }

    static List<String> urls(InputFile input) {
        return input.requests().stream().map(step -> step.request().url()).toList();
    }
}
