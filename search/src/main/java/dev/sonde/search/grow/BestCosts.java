package dev.sonde.search.grow;

import dev.sonde.search.trace.Fitness;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Who holds the record of cost per byte: of counted work in each method, and on each route of all work, allocation, CPU
 * and time. The last three stand in for loops that are not counted, as in the JDK or a database.
 */
final class BestCosts {
    private static final double COUNTED_GAIN = 1.08;
    private static final double CLOCK_GAIN = 1.5;
    private static final double CLOCK_NOISE_MILLIS = 1;
    private static final List<Fitness> COUNTED = List.of(Fitness.WORK, Fitness.ALLOC);
    private static final List<Fitness> CLOCKS = List.of(Fitness.CPU, Fitness.TIME);

    private record OnRoute(String route, Fitness measure) {}

    private record Held(MeasuredInput holder, double perByte) {}

    /** By method, or by {@link OnRoute}. */
    private final Map<Object, Held> records = new LinkedHashMap<>();

    /** Whether it set a record of something that is counted, and so needs no second run. */
    boolean offerCounts(MeasuredInput one) {
        boolean[] set = {false};
        one.last()
                .trace()
                .counts()
                .workByMethod()
                .forEach((method, work) -> set[0] |= offer(method, one, work, COUNTED_GAIN));
        COUNTED.forEach(
                measure -> set[0] |= offer(new OnRoute(one.route(), measure), one, one.cost(measure), COUNTED_GAIN));
        return set[0];
    }

    boolean beatsAClock(MeasuredInput one) {
        return CLOCKS.stream()
                .anyMatch(clock -> beats(new OnRoute(one.route(), clock), one, clear(one, clock), CLOCK_GAIN));
    }

    boolean offerClocks(MeasuredInput one) {
        boolean set = false;
        for (Fitness clock : CLOCKS) {
            set |= offer(new OnRoute(one.route(), clock), one, clear(one, clock), CLOCK_GAIN);
        }
        return set;
    }

    private static double clear(MeasuredInput one, Fitness clock) {
        return Math.max(CLOCK_NOISE_MILLIS, one.cost(clock));
    }

    private boolean beats(Object key, MeasuredInput one, double cost, double gain) {
        Held held = records.get(key);
        return held == null || one.perByte(cost) > gain * held.perByte;
    }

    private boolean offer(Object key, MeasuredInput one, double cost, double gain) {
        boolean better = beats(key, one, cost, gain);
        if (better) {
            records.put(key, new Held(one, one.perByte(cost)));
        }
        return better;
    }

    /** The holders of methods' records, the greatest record first. */
    List<MeasuredInput> ofMethods() {
        IdentityHashMap<MeasuredInput, Double> best = new IdentityHashMap<>();
        records.forEach((key, held) -> {
            if (!(key instanceof OnRoute)) {
                best.merge(held.holder, held.perByte, Math::max);
            }
        });
        return best.keySet().stream()
                .sorted(Comparator.comparingDouble((MeasuredInput one) -> -best.getOrDefault(one, 0.0))
                        .thenComparingInt(one -> one.input().hashCode()))
                .toList();
    }

    /** The holders of routes' records, the slowest for its size first. */
    List<MeasuredInput> ofRoutes() {
        Map<Object, MeasuredInput> holders = new LinkedHashMap<>();
        records.forEach((key, held) -> {
            if (key instanceof OnRoute) {
                holders.putIfAbsent(held.holder.input(), held.holder);
            }
        });
        return holders.values().stream()
                .sorted(Comparator.comparingDouble(one -> -one.perByte(one.cost(Fitness.TIME))))
                .toList();
    }
}
