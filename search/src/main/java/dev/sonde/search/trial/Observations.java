package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each request cost the first time, and its latest repeats. Memory is bounded however long the search runs. */
public final class Observations {
    private static final int KEPT_IN_ALL = 3000;
    private static final int MIN_KEPT = 5;
    private static final int MAX_KEPT = 25;

    private final int keptPerRequest;
    private final Map<Request, Observation> firsts = new LinkedHashMap<>();
    private final Map<Request, Deque<Observation>> repeats = new LinkedHashMap<>();

    public Observations(int requests) {
        keptPerRequest = Math.max(MIN_KEPT, Math.min(MAX_KEPT, KEPT_IN_ALL / requests));
    }

    public void add(List<Trial> trials) {
        trials.stream()
                .flatMap(trial -> trial.observations().stream())
                .filter(Observation::isMeasurement)
                .forEach(this::add);
    }

    private void add(Observation observation) {
        // A timeout is never repeated, so it has to stand for the request.
        if (firsts.putIfAbsent(observation.request(), observation) != null || observation.timedOut()) {
            Deque<Observation> kept = repeats.computeIfAbsent(observation.request(), request -> new ArrayDeque<>());
            kept.addLast(observation);
            if (kept.size() > keptPerRequest) {
                kept.removeFirst();
            }
        }
    }

    /** One for each request that has been measured at all. */
    public List<Observation> firsts() {
        return List.copyOf(firsts.values());
    }

    public List<Observation> repeats(Request request) {
        return List.copyOf(repeats.getOrDefault(request, new ArrayDeque<>()));
    }

    /** The repeats, or the first time where there is nothing else. */
    public List<Observation> of(Observation first) {
        List<Observation> later = repeats(first.request());
        return later.isEmpty() ? List.of(first) : later;
    }
}
