package dev.sonde.search.grow;

import dev.sonde.search.trace.Fitness;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The inputs with the highest cost per byte so far. There is one for the counted work in each method, and on each route
 * one each for all work, allocation, CPU time and elapsed time. The last three stand in for loops that are not counted,
 * as in the JDK or a database.
 */
final class BestCosts {
    private static final double COUNTED_GAIN = 1.08;
    private static final double TIME_GAIN = 1.5;
    private static final double TIME_NOISE_MILLIS = 1;
    private static final List<Fitness> COUNTED = List.of(Fitness.WORK, Fitness.ALLOC);
    private static final List<Fitness> TIMES = List.of(Fitness.CPU, Fitness.TIME);

    private record OnRoute(String route, Fitness measure) {}

    private record Best(MeasuredInput measured, double perByte) {}

    /** By method, or by {@link OnRoute}. */
    private final Map<Object, Best> bestByKey = new LinkedHashMap<>();

    /**
     * Offers an input for the costs that are counted exactly and so need no second run. True if it is a new best in
     * any.
     */
    boolean offerCounts(MeasuredInput one) {
        Map<Object, Double> costs =
                new LinkedHashMap<>(one.last().trace().counts().workByMethod());
        COUNTED.forEach(measure -> costs.put(new OnRoute(one.route(), measure), one.cost(measure)));
        boolean set = false;
        for (Map.Entry<Object, Double> cost : costs.entrySet()) {
            set |= offer(cost.getKey(), one, cost.getValue(), COUNTED_GAIN);
        }
        return set;
    }

    boolean beatsBestTime(MeasuredInput one) {
        return TIMES.stream()
                .anyMatch(
                        measure -> beats(new OnRoute(one.route(), measure), one, aboveNoise(one, measure), TIME_GAIN));
    }

    boolean offerTimes(MeasuredInput one) {
        boolean set = false;
        for (Fitness measure : TIMES) {
            set |= offer(new OnRoute(one.route(), measure), one, aboveNoise(one, measure), TIME_GAIN);
        }
        return set;
    }

    private static double aboveNoise(MeasuredInput one, Fitness measure) {
        return Math.max(TIME_NOISE_MILLIS, one.cost(measure));
    }

    private boolean beats(Object key, MeasuredInput one, double cost, double gain) {
        Best known = bestByKey.get(key);
        return known == null || one.perByte(cost) > gain * known.perByte;
    }

    private boolean offer(Object key, MeasuredInput one, double cost, double gain) {
        boolean better = beats(key, one, cost, gain);
        if (better) {
            bestByKey.put(key, new Best(one, one.perByte(cost)));
        }
        return better;
    }

    /** The inputs that are best for some method, the highest cost per byte first. */
    List<MeasuredInput> ofMethods() {
        IdentityHashMap<MeasuredInput, Double> best = new IdentityHashMap<>();
        bestByKey.forEach((key, known) -> {
            if (!(key instanceof OnRoute)) {
                best.merge(known.measured, known.perByte, Math::max);
            }
        });
        return best.keySet().stream()
                .sorted(Comparator.comparingDouble((MeasuredInput one) -> -best.getOrDefault(one, 0.0))
                        .thenComparingInt(one -> one.input().hashCode()))
                .toList();
    }

    /** The inputs that are best for some route, the slowest for its size first. */
    List<MeasuredInput> ofRoutes() {
        Map<Object, MeasuredInput> inputs = new LinkedHashMap<>();
        bestByKey.forEach((key, known) -> {
            if (key instanceof OnRoute) {
                inputs.putIfAbsent(known.measured.input(), known.measured);
            }
        });
        return inputs.values().stream()
                .sorted(Comparator.comparingDouble(one -> -one.perByte(one.cost(Fitness.TIME))))
                .toList();
    }
}
