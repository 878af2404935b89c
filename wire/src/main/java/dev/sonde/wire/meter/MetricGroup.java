package dev.sonde.wire.meter;

import dev.sonde.wire.Wire;
import org.jspecify.annotations.Nullable;

/** The metrics of one subject: the process, a thread, a use case or a processor. */
public final class MetricGroup {
    /**
     * One metric's state. A group keeps them in a ring, since a map for each thread would take twice the heap. Sources read
     * in the same order at each tick, so the one that is looked for is nearly always the next.
     */
    static final class Series {
        private final String metric;
        private final boolean wanted;
        private Series next = this;
        private double total = Double.NaN;

        /** The end of the track, or for the whole process of the last reading. */
        private long untilNanos;

        /** Null until it has a reading in the present batch. */
        @Nullable
        Track track;

        private Series(String metric, boolean wanted) {
            this.metric = metric;
            this.wanted = wanted;
        }
    }

    private final PendingReadings readings;
    private final boolean fromZero;
    private @Nullable Series last;

    /** As in {@link Wire.Track}. Only a thread's change, when its Java name becomes known. */
    public long thread;

    String part;

    /** {@code fromZero} says that its sums were 0 when the plan began, so that even the first reading is an amount. */
    MetricGroup(PendingReadings readings, long thread, String part, boolean fromZero) {
        this.readings = readings;
        this.thread = thread;
        this.part = part;
        this.fromZero = fromZero;
    }

    /** Records the rise of a sum since its last reading, and returns it. NaN is no reading. */
    public double total(String metric, double sum) {
        if (Double.isNaN(sum)) {
            return 0;
        }
        Series series = seriesOf(metric);
        double before = Double.isNaN(series.total) && fromZero ? 0 : series.total;
        series.total = sum;
        double rise = Double.isNaN(before) ? 0 : Math.max(0, sum - before);
        add(series, Double.isNaN(before) ? Double.NaN : rise);
        return rise;
    }

    /** Records a level, or an amount since the source's last reading. */
    public void value(String metric, double value) {
        if (!Double.isNaN(value)) {
            add(seriesOf(metric), value);
        }
    }

    private Series seriesOf(String metric) {
        Series start = last;
        if (start != null) {
            Series series = start;
            do {
                series = series.next;
                if (series.metric.equals(metric)) {
                    last = series;
                    return series;
                }
            } while (series != start);
        }
        Series added = new Series(metric, readings.wants(metric));
        readings.given.add(metric);
        if (start != null) {
            added.next = start.next;
            start.next = added;
        }
        last = added;
        return added;
    }

    private void add(Series series, double value) {
        if (!series.wanted) {
            return;
        }
        // The parts have no entry for 0, so that idle threads cost nothing. The whole may have missed a reading.
        boolean whole = part.isEmpty() && thread == 0;
        boolean follows = series.untilNanos != 0 && (whole || series.untilNanos > readings.fromNanos);
        long from = follows ? series.untilNanos : readings.fromNanos;
        if (Double.isNaN(value) || readings.untilNanos <= from) {
            series.track = null;
            series.untilNanos = readings.untilNanos;
        } else if ((whole || value != 0) && (thread == 0 || readings.admitsThreadReading())) {
            append(series, from, value);
        }
    }

    private void append(Series series, long fromNanos, double value) {
        Track track = series.track;
        if (track == null) {
            track = new Track(series.metric, thread, part, fromNanos);
            readings.begin(series, track);
        } else if (series.untilNanos < fromNanos) {
            // An entry for the idle time between two readings takes far less heap than a second track.
            readings.extend(track, fromNanos - series.untilNanos, 0);
        }
        readings.extend(track, readings.untilNanos - fromNanos, value);
        series.untilNanos = readings.untilNanos;
    }
}
