package dev.sonde.search.contrast;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.contrast.Bottleneck.Sides;
import dev.sonde.search.contrast.CostLocations.Sighting;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Observation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a split into ranked bottlenecks with their evidence. */
public final class Bottlenecks {
    private static final int MAX_LISTED = 30;

    private final SlowAndFastTraces split;
    private final Fitness fitness;
    private final IncludedCode code;
    private final IdentityHashMap<Observation, TraceCharges> blames = new IdentityHashMap<>();
    private final List<Map<Method, Double>> fastRows;

    public Bottlenecks(SlowAndFastTraces split, Fitness fitness, IncludedCode code) {
        this.split = split;
        this.fitness = fitness;
        this.code = code;
        this.fastRows = rows(split.fast());
    }

    /** The worst, with their groups numbered in that order. */
    public List<Bottleneck> rank(long icaSeed) {
        Map<Integer, Integer> groups = new HashMap<>();
        List<Bottleneck> ranked = new ArrayList<>();
        for (Bottleneck one : all(icaSeed).values()) {
            ranked.add(one.inGroup(groups.computeIfAbsent(one.group(), next -> groups.size() + 1)));
        }
        return List.copyOf(ranked.subList(0, Math.min(MAX_LISTED, ranked.size())));
    }

    /** Those of the slow requests and, if there are any, the milder ones that they would hide. The worst comes first. */
    public Map<Method, Bottleneck> all(long icaSeed) {
        Map<Method, Bottleneck> all = contrast(icaSeed, false);
        if (!all.isEmpty()) {
            // Negative, to keep the two decompositions' groups apart until they are numbered.
            new Bottlenecks(split.milder(fitness), fitness, code)
                    .contrast(icaSeed, true)
                    .forEach((method, one) -> all.putIfAbsent(method, one.inGroup(-1 - one.group())));
            if (fitness != Fitness.WORK && !split.others().isEmpty()) {
                all.putAll(pooled(Set.copyOf(all.keySet())));
            }
        }
        Map<Method, Bottleneck> ranked = new LinkedHashMap<>();
        // Rounded, so that the last bits of arithmetic, which do depend on the seed, cannot order equal methods.
        all.entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        one -> -(float) one.getValue().score()))
                .forEachOrdered(one -> ranked.put(one.getKey(), one.getValue()));
        return ranked;
    }

    /**
     * The bottlenecks of this split. With {@code mild}, the figures are those of each method's costliest request, since
     * mildly slow requests are many and unrelated, and a mean over them says little.
     */
    private Map<Method, Bottleneck> contrast(long icaSeed, boolean mild) {
        List<Request> slowRequests = List.copyOf(split.slow().keySet());
        List<List<Observation>> slowTraces = List.copyOf(split.slow().values());
        List<MethodContrast> contrasts =
                MethodContrast.rank(slowTraces.stream().map(this::rows).toList(), fastRows, new Random(icaSeed));
        Map<Method, Double> slowCalls = MethodContrast.means(
                slowTraces.stream().map(Bottlenecks::meanCalls).toList());
        Map<Method, Double> fastCalls = meanCalls(split.fast());
        Map<Method, Bottleneck> bottlenecks = new LinkedHashMap<>();
        for (MethodContrast contrast : contrasts) {
            Method method = contrast.method();
            List<Observation> traces = slowTraces.get(contrast.trigger());
            List<Sighting> sightings = sightings(method, traces);
            double score = contrast.score() * (fitness == Fitness.WORK ? 1 : undriven(sightings, bottlenecks.keySet()));
            double slow = mild ? contrast.inTrigger() : contrast.slow();
            double calls = (mild ? meanCalls(traces) : slowCalls).getOrDefault(method, 0.0);
            Sides sides =
                    new Sides(slow, contrast.fast(), calls, fastCalls.getOrDefault(method, 0.0), contrast.pValue());
            bottlenecks.put(
                    method,
                    new Bottleneck(
                            method.qualifiedName(),
                            method.signature(),
                            score,
                            sides,
                            contrast.component(),
                            new CostLocations(code, slowCalls.keySet()).of(method, sightings),
                            MaskedRequest.of(slowRequests.get(contrast.trigger())),
                            contrast.inTrigger(),
                            meanCalls(traces).getOrDefault(method, 0.0)));
        }
        return bottlenecks;
    }

    /** What only the traces of several requests together show. Each is a group of its own. */
    private Map<Method, Bottleneck> pooled(Set<Method> known) {
        List<List<Observation>> byRequest = Stream.concat(split.slow().values().stream(), split.others().stream())
                .toList();
        List<List<PooledCosts.Row>> rows = byRequest.stream()
                .map(traces -> traces.stream()
                        .map(one -> new PooledCosts.Row(
                                ownCosts(one),
                                () -> one.trace().counts().callsByMethod().keySet()))
                        .toList())
                .toList();
        // The client's clock also counts the network and what the server does outside its handlers, which no trace
        // holds.
        double traced = Quantiles.of(rows, PooledCosts::meanCost, 0.25) + fitness.resolution() / 2;
        double quick = Math.max(fitness.resolution() / 8, Math.min(split.quick(fitness), traced));
        Map<Method, Double> fastCosts =
                MethodContrast.means(split.fast().stream().map(this::ownCosts).toList());
        Map<Method, Double> fastCalls = meanCalls(split.fast());
        Map<Method, Bottleneck> bottlenecks = new LinkedHashMap<>();
        for (PooledCosts.Pooled found : PooledCosts.find(rows, quick)) {
            Method method = found.method();
            if (!known.contains(method)) {
                List<Observation> traces = byRequest.get(found.trigger());
                List<Sighting> sightings = sightings(method, traces);
                Map<Method, Double> calls = meanCalls(traces);
                bottlenecks.put(
                        method,
                        new Bottleneck(
                                method.qualifiedName(),
                                method.signature(),
                                found.mean() * undriven(sightings, known),
                                new Sides(
                                        found.mean(),
                                        fastCosts.getOrDefault(method, 0.0),
                                        calls.getOrDefault(method, 0.0),
                                        fastCalls.getOrDefault(method, 0.0),
                                        found.pValue()),
                                Integer.MIN_VALUE + bottlenecks.size(),
                                new CostLocations(code, calls.keySet()).of(method, sightings),
                                MaskedRequest.of(traces.get(0).request()),
                                found.mean(),
                                calls.getOrDefault(method, 0.0)));
            }
        }
        bottlenecks.values().removeIf(one -> one.score() < one.sides().slow() / 2);
        return bottlenecks;
    }

    private Map<Method, Double> ownCosts(Observation observation) {
        return TraceCharges.ownCosts(observation.trace(), fitness, code.scope());
    }

    /** The share of a method's cost that no driver above it has been scored for. A loop's helpers are no further causes. */
    private static double undriven(List<Sighting> sightings, Set<Method> above) {
        double all = sightings.stream().mapToDouble(one -> one.charge().cost()).sum();
        double driven = sightings.stream()
                .filter(one -> one.driver().filter(above::contains).isPresent())
                .mapToDouble(one -> one.charge().cost())
                .sum();
        return all == 0 ? 1 : 1 - driven / all;
    }

    /** Nothing if no method stands out in this slow request. */
    public Optional<LeadingMethod> cause(Request request) {
        List<Observation> traces = split.slow().getOrDefault(request, List.of());
        if (traces.isEmpty() || split.fast().isEmpty()) {
            return Optional.empty();
        }
        List<Map<Method, Double>> rows = rows(traces);
        double whole =
                traces.stream().mapToDouble(one -> one.cost(fitness)).average().orElseThrow();
        return MethodContrast.leading(rows, fastRows)
                .map(method -> new CostLocations(code, meanCalls(traces).keySet())
                        .leading(
                                method,
                                Math.min(1, MethodContrast.means(rows).getOrDefault(method, 0.0) / whole),
                                sightings(method, traces)));
    }

    private TraceCharges blame(Observation observation) {
        return blames.computeIfAbsent(observation, one -> new TraceCharges(one.trace(), fitness, code.scope()));
    }

    private List<Map<Method, Double>> rows(List<Observation> observations) {
        return observations.stream()
                .map(one -> fitness == Fitness.WORK
                        ? one.trace().counts().workByMethod()
                        : blame(one).costs())
                .toList();
    }

    private static Map<Method, Double> meanCalls(List<Observation> observations) {
        return MethodContrast.means(observations.stream()
                .map(one -> one.trace().counts().callsByMethod())
                .toList());
    }

    /** The stacks that are charged to the method; for counted work, which has no stacks, all that hold it. */
    private List<Sighting> sightings(Method method, List<Observation> observations) {
        List<Sighting> sightings = new ArrayList<>();
        for (Observation one : observations) {
            for (TraceCharges.Charge charge : blame(one).charges()) {
                int index = charge.method(charge.own()).equals(method) ? charge.own() : charge.driver();
                if (fitness == Fitness.WORK) {
                    index = charge.stack().frames().stream()
                            .map(Frame::method)
                            .toList()
                            .indexOf(method);
                }
                if (index >= 0 && charge.method(index).equals(method)) {
                    sightings.add(new Sighting(charge, index));
                }
            }
        }
        return sightings;
    }
}
