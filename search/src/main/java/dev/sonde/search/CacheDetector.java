package dev.sonde.search;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.SearchResult.Cached;
import dev.sonde.search.contrast.TraceCharges;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Finds requests that are costly the first time and cheap afterwards, for a reason other than the JVM's own start. */
record CacheDetector(Observations observations, Fitness fitness, IncludedCode code) {
    private static final double CHEAPER = 5;
    private static final double RESOLUTIONS = 25;
    private static final double MAX_LOADING_SHARE = 0.2;
    private static final double COLD_LOADING_SHARE = 0.02;
    private static final int MAX_REPORTED = 10;

    List<Cached> find() {
        List<Cached> found = new ArrayList<>();
        List<Observation> firsts = observations.firsts();
        for (Observation first : firsts) {
            // The very first request starts the server's lazy parts, whose threads then pass for its work.
            boolean coldStart = first.equals(firsts.get(0)) && loadingShare(first) > COLD_LOADING_SHARE;
            List<Observation> repeats = observations.repeats(first.request());
            double repeat = Quantiles.median(repeats, one -> one.cost(fitness));
            double cost = first.cost(fitness);
            if (!repeats.isEmpty()
                    && !coldStart
                    && cost > CHEAPER * repeat + RESOLUTIONS * fitness.resolution()
                    && didMore(first, repeats)
                    && !isStartUp(first)) {
                found.add(new Cached(MaskedRequest.of(first.request()), cost, repeat, costliest(first)));
            }
        }
        found.sort(Comparator.comparingDouble(cached -> -cached.first()));
        return found.stream().limit(MAX_REPORTED).toList();
    }

    /**
     * Whether most of the first run's time was in methods that did far more counted work than in the repeats. A cache
     * miss does more work, whereas a pause or cold code only makes the same work slower.
     */
    private boolean didMore(Observation first, List<Observation> repeats) {
        Map<Method, Double> firstWork = first.trace().counts().workByMethod();
        List<Map<Method, Double>> repeatWork =
                repeats.stream().map(one -> one.trace().counts().workByMethod()).toList();
        double total = 0;
        double inExtraWork = 0;
        for (Map.Entry<Method, Double> cost : costs(first).entrySet()) {
            double usual = Quantiles.median(repeatWork, work -> work.getOrDefault(cost.getKey(), 0.0));
            total += cost.getValue();
            inExtraWork += firstWork.getOrDefault(cost.getKey(), 0.0) > CHEAPER * usual ? cost.getValue() : 0;
        }
        return inExtraWork > total / 2;
    }

    private Map<Method, Double> costs(Observation one) {
        return TraceCharges.ownCosts(one.trace(), Fitness.TIME, code.scope());
    }

    private String costliest(Observation first) {
        return costs(first).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey()
                .qualifiedName();
    }

    /** Its time went into loading classes, or it initialised some and then waited, as for the threads they start. */
    private static boolean isStartUp(Observation first) {
        boolean initialised = first.trace().counts().callsByMethod().keySet().stream()
                .anyMatch(method -> method.name().equals("<clinit>"));
        return loadingShare(first) >= MAX_LOADING_SHARE
                || (initialised && first.cost(Fitness.CPU) < first.cost(Fitness.TIME) / 2);
    }

    private static double loadingShare(Observation first) {
        double total = 0;
        double loading = 0;
        for (Map.Entry<Stack, Double> stack : first.trace().stacks(Event.WALL).entrySet()) {
            total += stack.getValue();
            loading += stack.getKey().frames().stream().anyMatch(CacheDetector::loads) ? stack.getValue() : 0;
        }
        // Threads that run side by side would dilute the share.
        return loading / Math.min(total, first.cost(Fitness.TIME));
    }

    private static boolean loads(Frame frame) {
        String name = frame.method().name();
        return name.equals("<clinit>") || name.equals("loadClass") || name.equals("linkCallSite");
    }
}
