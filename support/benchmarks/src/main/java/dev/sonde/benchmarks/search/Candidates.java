package dev.sonde.benchmarks.search;

import dev.sonde.http.request.Request;
import dev.sonde.profile.Method;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Trial;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** The methods that may get a delay, as measured on a server without any. */
record Candidates(List<Method> methods) {
    static final int DELAYS = 9;

    private static final int PASSES = 3;
    private static final int SEQUENCES = 100;
    private static final double LARGEST_SHARE_OF_THE_POOL = 0.25;

    /** Generated code has another name in the class file than in a profile. */
    private static final Pattern GENERATED = Pattern.compile("lambda\\$|\\$\\$|\\$Proxy|Generated\\w*Accessor");

    /** The exact calls that one request made. */
    record Calls(Request request, Map<Method, Double> byMethod) {}

    /** A method near the top of any of the search's rankings is no candidate. */
    static Candidates survey(ProbedServer server, Outcome search) {
        Set<Method> ranked = new HashSet<>();
        search.rankings().values().forEach(ranked::addAll);

        List<Request> pool = server.pool();
        Random random = new Random(0);
        List<Input> sequences = new ArrayList<>();
        for (int i = 0; i < SEQUENCES; i++) {
            sequences.add(new Input(List.of(random.ints(server.subject().length, 0, pool.size())
                    .mapToObj(pool::get)
                    .toList())));
        }
        return of(calls(server.measureEachRequest(PASSES)), calls(server.measure(sequences)), ranked);
    }

    private static List<Calls> calls(List<Trial> trials) {
        return trials.stream()
                .flatMap(trial -> trial.observations().stream())
                .map(one -> new Calls(one.request(), one.trace().counts().callsByMethod()))
                .toList();
    }

    /**
     * Keeps the methods outside {@code ranked} that some request reaches whenever it is sent alone, that few requests
     * reach at all, and that none calls twice: a delay in a loop would be many times as long as the others.
     */
    static Candidates of(List<Calls> alone, List<Calls> inSequences, Collection<Method> ranked) {
        Map<Request, Set<Method>> always = new HashMap<>();
        for (Calls calls : alone) {
            Set<Method> reached = calls.byMethod().keySet();
            always.computeIfAbsent(calls.request(), request -> new HashSet<>(reached))
                    .retainAll(reached);
        }
        Map<Method, Set<Request>> reachedBy = new HashMap<>();
        Set<Method> barred = new HashSet<>(ranked);
        for (List<Calls> measured : List.of(alone, inSequences)) {
            for (Calls calls : measured) {
                calls.byMethod().forEach((method, count) -> {
                    reachedBy.computeIfAbsent(method, first -> new HashSet<>()).add(calls.request());
                    if (count != 1) {
                        barred.add(method);
                    }
                });
            }
        }
        return new Candidates(always.values().stream()
                .flatMap(Set::stream)
                .distinct()
                .filter(method -> !barred.contains(method))
                .filter(method ->
                        reachedBy.getOrDefault(method, Set.of()).size() <= LARGEST_SHARE_OF_THE_POOL * always.size())
                .filter(method -> !GENERATED.matcher(method.qualifiedName()).find())
                .sorted()
                .toList());
    }

    List<Method> draw(long seed) {
        if (methods.size() < DELAYS) {
            throw new IllegalStateException("Only " + methods.size() + " methods can take a delay.");
        }
        List<Method> shuffled = new ArrayList<>(methods);
        Collections.shuffle(shuffled, new Random(seed));
        return List.copyOf(shuffled.subList(0, DELAYS));
    }
}
