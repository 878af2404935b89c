package dev.sonde.profile.metric;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A metric's value in each step of a {@link Timeline}, with NaN where it was not measured. */
public final class Series {
    private final Metric metric;
    private final long thread;
    private final String part;
    private final double[] values;

    /** It keeps the array. The thread and the part are as in {@link dev.sonde.profile.Readings}. */
    public Series(Metric metric, long thread, String part, double[] values) {
        this.metric = metric;
        this.thread = thread;
        this.part = part;
        this.values = values;
    }

    public Metric metric() {
        return metric;
    }

    public long thread() {
        return thread;
    }

    public String part() {
        return part;
    }

    /** The metric's name, followed for a part by a colon and its name. */
    public String name() {
        return part.isEmpty() ? metric.name() : metric.name() + ":" + part;
    }

    public boolean isWhole() {
        return thread == 0 && part.isEmpty();
    }

    public double at(int step) {
        return step < 0 || step >= values.length ? Double.NaN : values[step];
    }

    public DoubleStream stream() {
        return Arrays.stream(values);
    }

    /** The same metric with other values. */
    public Series with(int size, IntToDoubleFunction value) {
        return new Series(
                metric,
                thread,
                part,
                IntStream.range(0, size).mapToDouble(value).toArray());
    }

    /** Over the steps that were measured; NaN if none was. */
    public double mean(int from, int until) {
        double sum = 0;
        int count = 0;
        for (int step = Math.max(0, from); step < Math.min(until, values.length); step++) {
            if (!Double.isNaN(values[step])) {
                sum += values[step];
                count++;
            }
        }
        return count == 0 ? Double.NaN : sum / count;
    }

    public double mean() {
        return mean(0, values.length);
    }
}
