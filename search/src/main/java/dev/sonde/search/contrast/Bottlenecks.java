package dev.sonde.search.contrast;

import dev.sonde.core.agent.Code;
import dev.sonde.core.profile.Frame;
import dev.sonde.core.profile.Method;
import dev.sonde.search.request.Request;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns a split into ranked bottlenecks with their evidence. */
public final class Bottlenecks {
    private static final int MAX_LISTED = 30;

    private final Split split;
    private final Fitness fitness;
    private final Code code;
    private final IdentityHashMap<Observation, Blame> blames = new IdentityHashMap<>();
    private final List<Map<Method, Double>> fastRows = new ArrayList<>();

    public Bottlenecks(Split split, Fitness fitness, Code code) {
        this.split = split;
        this.fitness = fitness;
        this.code = code;
    }

    public List<Bottleneck> rank(long icaSeed) {
        return rank(icaSeed, MAX_LISTED);
    }

    public List<Bottleneck> rank(long icaSeed, int most) {
        List<Request> slowRequests = List.copyOf(split.slow().keySet());
        List<List<Observation>> slowTraces = List.copyOf(split.slow().values());
        List<Contrast> contrasts =
                Contrast.rank(slowTraces.stream().map(this::rows).toList(), fastRows(), new Random(icaSeed));
        Map<Method, Double> slowCalls =
                Contrast.means(slowTraces.stream().map(Bottlenecks::meanCalls).toList());
        Map<Method, Double> fastCalls = meanCalls(split.fast());
        Map<Integer, Integer> groups = new HashMap<>();
        List<Bottleneck> bottlenecks = new ArrayList<>();
        for (Contrast contrast : contrasts.subList(0, Math.min(most, contrasts.size()))) {
            Method method = contrast.method();
            groups.putIfAbsent(contrast.component(), groups.size() + 1);
            bottlenecks.add(new Bottleneck(
                    method,
                    contrast.score(),
                    contrast.slow(),
                    contrast.fast(),
                    slowCalls.getOrDefault(method, 0.0),
                    fastCalls.getOrDefault(method, 0.0),
                    slowRequests.get(contrast.trigger()),
                    contrast.inTrigger(),
                    contrast.pValue(),
                    groups.getOrDefault(contrast.component(), 0),
                    new Sites(code, slowCalls.keySet())
                            .of(method, sightings(method, slowTraces.get(contrast.trigger())))));
        }
        return bottlenecks;
    }

    /** Nothing if no method stands out in this slow request. */
    public Optional<Cause> cause(Request request) {
        List<Observation> traces = split.slow().getOrDefault(request, List.of());
        if (traces.isEmpty() || split.fast().isEmpty()) {
            return Optional.empty();
        }
        List<Map<Method, Double>> rows = rows(traces);
        double whole =
                traces.stream().mapToDouble(one -> one.cost(fitness)).average().orElseThrow();
        return Contrast.leading(rows, fastRows())
                .map(method -> new Cause(
                        method,
                        Math.min(1, Contrast.means(rows).getOrDefault(method, 0.0) / whole),
                        new Sites(code, meanCalls(traces).keySet()).of(method, sightings(method, traces))));
    }

    public List<Method> byDifference() {
        Map<Method, Double> difference = new TreeMap<>(Contrast.means(rows(split.slowTraces())));
        Contrast.means(fastRows()).forEach((method, mean) -> difference.merge(method, -mean, Double::sum));
        return descending(difference);
    }

    public List<Method> byHeat() {
        return descending(new TreeMap<>(Contrast.means(Stream.concat(split.slowTraces().stream(), split.fast().stream())
                .map(one -> blame(one).ownCosts())
                .toList())));
    }

    private static List<Method> descending(Map<Method, Double> scores) {
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Method, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Map<Method, Double>> fastRows() {
        if (fastRows.isEmpty()) {
            fastRows.addAll(rows(split.fast()));
        }
        return fastRows;
    }

    private Blame blame(Observation observation) {
        return blames.computeIfAbsent(observation, one -> new Blame(one.trace(), fitness, code));
    }

    private List<Map<Method, Double>> rows(List<Observation> observations) {
        return observations.stream()
                .map(one -> fitness == Fitness.WORK
                        ? one.trace().counts().workByMethod()
                        : blame(one).costs())
                .toList();
    }

    private static Map<Method, Double> meanCalls(List<Observation> observations) {
        return Contrast.means(observations.stream()
                .map(one -> one.trace().counts().callsByMethod())
                .toList());
    }

    /** The stacks that are charged to the method; for counted work, which has no stacks, all that hold it. */
    private List<Sites.Sighting> sightings(Method method, List<Observation> observations) {
        List<Sites.Sighting> sightings = new ArrayList<>();
        for (Observation one : observations) {
            for (Blame.Charge charge : blame(one).charges()) {
                int index = charge.method(charge.own()).equals(method) ? charge.own() : charge.driver();
                if (fitness == Fitness.WORK) {
                    index = charge.stack().frames().stream()
                            .map(Frame::method)
                            .toList()
                            .indexOf(method);
                }
                if (index >= 0 && charge.method(index).equals(method)) {
                    sightings.add(new Sites.Sighting(charge, index));
                }
            }
        }
        return sightings;
    }
}
