package dev.sonde.vertical.trace;

import dev.sonde.profile.Readings;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;

/** A counter's value over time: known at some moments, and taken to run straight between them. */
final class CounterCurve {
    private long[] times = new long[16];
    private double[] values = new double[16];
    private int size;

    /** A moment that is not later than the last is passed over. */
    void add(long timeNanos, double value) {
        if (size > 0 && timeNanos <= times[size - 1]) {
            return;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        times[size] = timeNanos;
        values[size++] = value;
    }

    /** Amounts are summed up from 0. */
    void add(Readings readings, boolean level) {
        long time = readings.startNanos();
        if (!level) {
            add(time, last());
        }
        for (int i = 0; i < readings.values().size(); i++) {
            time += readings.lengthsNanos().get(i);
            if (!level && time <= times[size - 1]) {
                values[size - 1] += readings.values().get(i);
            } else {
                add(time, (level ? 0 : last()) + readings.values().get(i));
            }
        }
    }

    double last() {
        return size == 0 ? 0 : values[size - 1];
    }

    int size() {
        return size;
    }

    long time(int index) {
        return times[index];
    }

    double value(int index) {
        return values[index];
    }

    boolean isKnownAt(long timeNanos) {
        return Arrays.binarySearch(times, 0, size, timeNanos) >= 0;
    }

    double at(long timeNanos) {
        return at(timeNanos, nanos -> (double) nanos);
    }

    /** Between two known moments it rises in step with {@code clock}. Beyond its ends it stays level. */
    double at(long timeNanos, LongToDoubleFunction clock) {
        int found = Arrays.binarySearch(times, 0, size, timeNanos);
        int after = -found - 1;
        if (found >= 0 || after == 0 || after == size) {
            return size == 0 ? 0 : values[found >= 0 ? found : Math.max(0, after - 1)];
        }
        double from = clock.applyAsDouble(times[after - 1]);
        double span = clock.applyAsDouble(times[after]) - from;
        return values[after - 1]
                + (span > 0 ? (clock.applyAsDouble(timeNanos) - from) / span * (values[after] - values[after - 1]) : 0);
    }
}
