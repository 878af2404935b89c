package dev.sonde.agent.meter;

import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metrics of one subject: the process, a thread, a use case or a processor. */
final class Sheet {
    private static final class Series {
        double total = Double.NaN;
        long untilNanos;
        Wire.Track.@Nullable Builder track;
        long batch;
    }

    private final Readings readings;
    private final Map<String, Series> byMetric = new HashMap<>();
    private final boolean fromZero;

    /** As in {@link Wire.Track}. Only a thread's change, when its Java name becomes known. */
    long thread;

    String part;

    /** {@code fromZero} says that its sums were 0 when the plan began, so that even the first reading is an amount. */
    Sheet(Readings readings, long thread, String part, boolean fromZero) {
        this.readings = readings;
        this.thread = thread;
        this.part = part;
        this.fromZero = fromZero;
    }

    /** Records the rise of a sum since its last reading, and returns it. NaN is no reading. */
    double total(String metric, double sum) {
        if (Double.isNaN(sum)) {
            return 0;
        }
        Series series = seriesOf(metric);
        double before = Double.isNaN(series.total) && fromZero ? 0 : series.total;
        series.total = sum;
        double rise = Double.isNaN(before) ? 0 : Math.max(0, sum - before);
        add(metric, series, Double.isNaN(before) ? Double.NaN : rise);
        return rise;
    }

    /** Records a level, or an amount since the source's last reading. */
    void value(String metric, double value) {
        if (!Double.isNaN(value)) {
            add(metric, seriesOf(metric), value);
        }
    }

    private Series seriesOf(String metric) {
        return byMetric.computeIfAbsent(metric, absent -> new Series());
    }

    private void add(String metric, Series series, double value) {
        if (!readings.wants(metric)) {
            return;
        }
        readings.given.add(metric);
        // The parts have no entry for 0, so that idle threads cost nothing. The whole may have missed a reading.
        boolean whole = part.isEmpty() && thread == 0;
        long from = whole && series.untilNanos != 0 ? series.untilNanos : readings.fromNanos;
        if (!Double.isNaN(value) && (whole || value != 0) && readings.untilNanos > from) {
            if (series.track == null || series.batch != readings.batch || series.untilNanos != from) {
                series.track = readings.begin()
                        .setMetric(metric)
                        .setThread(thread)
                        .setPart(part)
                        .setStartNanos(from);
                series.batch = readings.batch;
            }
            series.track.addLengthNanos(readings.untilNanos - from).addValues(value);
        } else {
            series.track = null;
        }
        series.untilNanos = readings.untilNanos;
    }
}
