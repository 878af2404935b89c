package dev.sonde.profile.recording;

import java.util.List;
import org.HdrHistogram.Histogram;

/** Rebuilds a latency histogram from the parallel lists in which it travels. */
public final class Latencies {
    private Latencies() {}

    public static Histogram of(List<Long> nanos, List<Long> counts) {
        Histogram histogram = new Histogram(2);
        for (int i = 0; i < nanos.size(); i++) {
            histogram.recordValueWithCount(nanos.get(i), counts.get(i));
        }
        return histogram;
    }
}
