package dev.sonde.wire;

import java.util.HashMap;
import java.util.Map;

/**
 * What async-profiler's wall samples stand for in one stretch of time. It visits every thread once in each interval,
 * but on a busy machine it takes fewer samples than that, in two ways. It drops the rounds that it is late for, which
 * concerns all samples alike. And a thread that waits for a processor gets one signal for all the rounds that pass
 * meanwhile, which concerns that thread's running samples alone.
 */
public final class WallPace {
    /** A sample comes up to an interval late, so a shortfall of one sample, or of under a twentieth, means nothing. */
    private static final double TOLERATED_SHARE = 0.05;

    private static final class Visits {
        long firstNanos = Long.MAX_VALUE;
        long lastNanos = Long.MIN_VALUE;
        long count;
        long running;

        /** The time between the first and last sample that rounds of this length do not account for. */
        double shortfall(double roundNanos) {
            double elapsed = (double) (lastNanos - firstNanos);
            double missing = elapsed - (double) (count - 1) * roundNanos;
            return count > 1 && missing > Math.max(roundNanos, TOLERATED_SHARE * elapsed) ? missing : 0;
        }
    }

    private final long intervalNanos;
    private final Map<Long, Visits> byThread = new HashMap<>();

    /** The thread that missed the fewest rounds. */
    private Visits fullest = new Visits();

    public WallPace(long intervalNanos) {
        this.intervalNanos = intervalNanos;
    }

    /** Takes a sample, or a run of equal ones with the times of its first and last, in any order. */
    public void add(long thread, long firstNanos, long lastNanos, long count, boolean running) {
        Visits visits = byThread.computeIfAbsent(thread, id -> new Visits());
        visits.firstNanos = Math.min(visits.firstNanos, firstNanos);
        visits.lastNanos = Math.max(visits.lastNanos, lastNanos);
        visits.count += count;
        visits.running += running ? count : 0;
        fullest = visits.count > fullest.count ? visits : fullest;
    }

    /** The share of a thread's time that has no sample, if each stands for the interval. */
    public double missingShare(long thread) {
        Visits visits = byThread.get(thread);
        double missing = visits == null ? 0 : visits.shortfall((double) intervalNanos);
        return visits == null ? 0 : missing / (missing + (double) (visits.count * intervalNanos));
    }

    /** The time that one sample stands for, once all have been added. */
    public double nanos(long thread, boolean running) {
        double round = (double) intervalNanos
                + fullest.shortfall((double) intervalNanos) / (double) Math.max(1, fullest.count - 1);
        Visits visits = byThread.get(thread);
        return running && visits != null && visits.running > 0
                ? round + visits.shortfall(round) / (double) visits.running
                : round;
    }
}
