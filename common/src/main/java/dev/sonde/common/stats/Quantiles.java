package dev.sonde.common.stats;

import java.util.Collection;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Order statistics that are always an observed value, and the lower one where two qualify: noise only adds time. */
public final class Quantiles {
    private Quantiles() {}

    /** The value below which the given fraction lies; 0 if there are none. */
    public static <T> double of(Collection<T> items, ToDoubleFunction<T> value, double fraction) {
        return of(items.stream().mapToDouble(value), fraction).orElse(0);
    }

    public static OptionalDouble of(DoubleStream values, double fraction) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(sorted[(int) (fraction * (sorted.length - 1))]);
    }

    public static <T> double median(Collection<T> items, ToDoubleFunction<T> value) {
        return of(items, value, 0.5);
    }
}
