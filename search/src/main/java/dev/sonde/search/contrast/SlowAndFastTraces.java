package dev.sonde.search.contrast;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.Request;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.Trial;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The slow traces and the fast ones. A trace is never called slow for its own cost, which would make a bottleneck of
 * whatever was running during a pause: its request must be slow again and again, anywhere or at one place in a sequence.
 *
 * @param slow by request, costliest first
 * @param others the traces of each request that is not slow
 * @param unsure requests that were slow, but were measured too few times to be sure
 */
public record SlowAndFastTraces(
        double threshold,
        Map<Request, List<Observation>> slow,
        List<Observation> fast,
        int unsure,
        List<List<Observation>> others) {
    private static final int REPEATS_TO_BE_SURE = 3;

    /** Counted work has no noise, so this much more of it needs no repeat. */
    private static final int WORK_TO_BE_SURE = 10;

    private static final double QUICKEST = 0.1;
    private static final double MILD_RATIO = 1.5;
    private static final int MAX_SLOW_REQUESTS = 50;
    private static final int MAX_TRACES_PER_REQUEST = 12;
    private static final int MAX_FAST_TRACES = 600;

    /** {@code repeated} holds, for each input that was measured again, its trials. */
    public static SlowAndFastTraces of(Observations observations, Collection<List<Trial>> repeated, Fitness fitness) {
        List<List<Observation>> byRequest = new ArrayList<>(
                observations.firsts().stream().map(observations::of).toList());
        byRequest.sort(Comparator.comparingDouble(group -> -typical(group, fitness)));
        double threshold = SlowThreshold.of(
                byRequest.stream().map(group -> typical(group, fitness)).toList(), fitness.resolution());
        double usualWork = Quantiles.median(byRequest, group -> typical(group, Fitness.WORK));
        Map<Request, List<Observation>> slowSteps = slowSteps(repeated, fitness, threshold);

        Map<Request, List<Observation>> slow = new LinkedHashMap<>();
        List<List<Observation>> fast = new ArrayList<>();
        int unsure = 0;
        for (List<Observation> group : byRequest) {
            Request request = group.get(0).request();
            List<Observation> timeouts =
                    group.stream().filter(Observation::timedOut).toList();
            List<Observation> inSequence = timeouts.isEmpty() ? slowSteps.get(request) : timeouts;
            if (Quantiles.of(group, one -> one.cost(fitness), 0.25) >= threshold) {
                boolean repeat = !observations.repeats(request).isEmpty();
                boolean byWork = repeat && typical(group, Fitness.WORK) > WORK_TO_BE_SURE * (usualWork + 1);
                if (group.size() >= REPEATS_TO_BE_SURE || byWork || !timeouts.isEmpty()) {
                    slow.put(request, latest(group));
                } else {
                    unsure++;
                }
            } else if (inSequence != null) {
                slow.put(request, latest(inSequence));
                fast.add(group.stream()
                        .filter(one -> one.cost(fitness) < threshold)
                        .toList());
            } else if (typical(group, fitness) < threshold) {
                fast.add(group);
            }
        }
        byRequest.removeIf(group -> slow.containsKey(group.get(0).request()));
        return new SlowAndFastTraces(threshold, costliest(slow, fitness), evenly(fast), unsure, byRequest);
    }

    /**
     * Splits the requests that are not slow once more, at half as much again as the quickest of them. A very slow request
     * draws the threshold up, and would hide a method that merely doubles some other request.
     */
    SlowAndFastTraces milder(Fitness fitness) {
        double lower = MILD_RATIO * quick(fitness) + fitness.resolution() / 4;
        Map<Request, List<Observation>> mild = new LinkedHashMap<>();
        List<List<Observation>> quicker = new ArrayList<>();
        for (List<Observation> group : others) {
            if (group.size() >= REPEATS_TO_BE_SURE && Quantiles.of(group, one -> one.cost(fitness), 0.25) >= lower) {
                mild.put(group.get(0).request(), latest(group));
            } else if (typical(group, fitness) < lower) {
                quicker.add(group);
            }
        }
        return new SlowAndFastTraces(lower, costliest(mild, fitness), evenly(quicker), 0, List.of());
    }

    /** What the quickest tenth of the requests that are not slow stay under. */
    double quick(Fitness fitness) {
        return Quantiles.of(others, group -> typical(group, fitness), QUICKEST);
    }

    private static double typical(List<Observation> group, Fitness fitness) {
        return Quantiles.median(group, one -> one.cost(fitness));
    }

    private static List<Observation> latest(List<Observation> group) {
        return List.copyOf(group.subList(Math.max(0, group.size() - MAX_TRACES_PER_REQUEST), group.size()));
    }

    /** The requests that were slow at the same place of an input in most of its repeats. */
    private static Map<Request, List<Observation>> slowSteps(
            Collection<List<Trial>> repeated, Fitness fitness, double threshold) {
        record Place(int user, int step) {}
        Map<Request, List<Observation>> slow = new LinkedHashMap<>();
        for (List<Trial> trials : repeated) {
            Map<Place, List<Observation>> places = new LinkedHashMap<>();
            for (Trial trial : trials) {
                for (int user = 0; user < trial.users().size(); user++) {
                    List<Observation> steps = trial.users().get(user);
                    for (int step = 0; step < steps.size(); step++) {
                        if (steps.get(step).isMeasurement()) {
                            places.computeIfAbsent(new Place(user, step), place -> new ArrayList<>())
                                    .add(steps.get(step));
                        }
                    }
                }
            }
            for (List<Observation> group : places.values()) {
                if (group.size() >= REPEATS_TO_BE_SURE
                        && Quantiles.of(group, one -> one.cost(fitness), 0.25) >= threshold) {
                    slow.computeIfAbsent(group.get(0).request(), request -> new ArrayList<>())
                            .addAll(group);
                }
            }
        }
        return slow;
    }

    private static Map<Request, List<Observation>> costliest(Map<Request, List<Observation>> slow, Fitness fitness) {
        Map<Request, List<Observation>> kept = new LinkedHashMap<>();
        slow.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -typical(entry.getValue(), fitness)))
                .limit(MAX_SLOW_REQUESTS)
                .forEach(entry -> kept.put(entry.getKey(), entry.getValue()));
        return kept;
    }

    /** Takes the requests' latest traces in turn, so that those the search favoured do not crowd out the rest. */
    private static List<Observation> evenly(List<List<Observation>> groups) {
        List<Observation> taken = new ArrayList<>();
        int stride = Math.max(1, groups.size() / MAX_FAST_TRACES);
        int rounds = groups.stream().mapToInt(List::size).max().orElse(0);
        for (int round = 1; round <= rounds && taken.size() < MAX_FAST_TRACES; round++) {
            for (int i = 0; i < groups.size(); i += stride) {
                List<Observation> group = groups.get(i);
                if (round <= group.size()) {
                    taken.add(group.get(group.size() - round));
                }
            }
        }
        return taken;
    }

    public List<Observation> slowTraces() {
        return slow.values().stream().flatMap(List::stream).toList();
    }
}
