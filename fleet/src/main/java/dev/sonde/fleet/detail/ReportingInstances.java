package dev.sonde.fleet.detail;

import dev.sonde.wire.FleetWire;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The instances of one release and cohort that have reported lately, and the detail that their number calls for. */
final class ReportingInstances {
    static final long WINDOW_MILLIS = TimeUnit.MINUTES.toMillis(5);
    /**
     * The slice is chosen so that about this many instances probe each class, which estimates its calls to about 5%.
     */
    private static final double HOLDERS = 100;

    private static final double LEAST_SLICE = 1.0 / 256;
    private static final double INTERVAL_NANOS = 20e6;
    private static final int MOST_COUNTED = 200_000;

    private Set<Long> present = new HashSet<>();
    private int before;
    private long windowMillis;
    private double slice = 1;
    private double affordable;
    long seenMillis;

    /** Begins with the slice that the application's other instances can afford, or 0. */
    ReportingInstances(double affordable) {
        this.affordable = affordable;
    }

    void notice(FleetWire.Upload upload, long nowMillis) {
        if (nowMillis - windowMillis > WINDOW_MILLIS) {
            before = nowMillis - seenMillis > WINDOW_MILLIS ? 0 : present.size();
            present = new HashSet<>();
            windowMillis = nowMillis;
        }
        seenMillis = nowMillis;
        if (present.size() < MOST_COUNTED) {
            present.add(upload.getInstance());
        }
        // The two thresholds lie well apart, so that most instances of a release start with the same size.
        while (slice > LEAST_SLICE && size() * slice >= 2 * HOLDERS) {
            slice /= 2;
        }
        while (slice < 1 && size() * slice < 0.7 * HOLDERS) {
            slice *= 2;
        }
        if (upload.getAffordable() > 0) {
            // It is the costs that are averaged. Most small slices miss the classes that are called most, and a mean of
            // their sizes would hide the few that did not.
            affordable =
                    affordable == 0 ? upload.getAffordable() : 1 / (0.9 / affordable + 0.1 / upload.getAffordable());
        }
    }

    int size() {
        return Math.max(before, present.size());
    }

    double affordable() {
        return affordable;
    }

    /** Samples thin out more slowly than probes, so a larger fleet still shows smaller regressions. */
    FleetWire.Level level() {
        return FleetWire.Level.newBuilder()
                .setSlice(slice)
                .setIntervalNanos(Math.round(INTERVAL_NANOS / Math.sqrt(slice)))
                .build();
    }
}
