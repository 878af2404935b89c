package dev.sonde.agent.meter;

import dev.sonde.wire.Wire;
import org.jspecify.annotations.Nullable;

/** The metrics of one subject: the process, a thread, a use case or a processor. */
final class MetricGroup {
    /**
     * One metric's state. A group has few, and keeps them in a linked list, since a map for each thread would take
     * twice the heap.
     */
    static final class Series {
        private final String metric;
        private final @Nullable Series next;
        private double total = Double.NaN;

        /** The end of the track, or for the whole process of the last reading. */
        private long untilNanos;

        /** Null until it has a reading in the present batch. */
        Wire.Track.@Nullable Builder track;

        private Series(String metric, @Nullable Series next) {
            this.metric = metric;
            this.next = next;
        }
    }

    private final PendingReadings readings;
    private final boolean fromZero;
    private @Nullable Series first;

    /** As in {@link Wire.Track}. Only a thread's change, when its Java name becomes known. */
    long thread;

    String part;

    /** {@code fromZero} says that its sums were 0 when the plan began, so that even the first reading is an amount. */
    MetricGroup(PendingReadings readings, long thread, String part, boolean fromZero) {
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
        add(series, Double.isNaN(before) ? Double.NaN : rise);
        return rise;
    }

    /** Records a level, or an amount since the source's last reading. */
    void value(String metric, double value) {
        if (!Double.isNaN(value)) {
            add(seriesOf(metric), value);
        }
    }

    private Series seriesOf(String metric) {
        for (Series series = first; series != null; series = series.next) {
            if (series.metric.equals(metric)) {
                return series;
            }
        }
        first = new Series(metric, first);
        return first;
    }

    private void add(Series series, double value) {
        if (!readings.wants(series.metric)) {
            return;
        }
        readings.given.add(series.metric);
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
        Wire.Track.Builder track = series.track;
        if (track == null) {
            track = readings.begin(series)
                    .setMetric(series.metric)
                    .setThread(thread)
                    .setPart(part)
                    .setStartNanos(fromNanos);
        } else if (series.untilNanos < fromNanos) {
            // An entry for the idle time between two readings takes far less heap than a second track.
            readings.extend(track, fromNanos - series.untilNanos, 0);
        }
        readings.extend(track, readings.untilNanos - fromNanos, value);
        series.untilNanos = readings.untilNanos;
    }
}
