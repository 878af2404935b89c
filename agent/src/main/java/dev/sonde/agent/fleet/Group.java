package dev.sonde.agent.fleet;

import dev.sonde.agent.track.LatencyBuckets;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Governor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** The executions of one use case by one cohort. The host's threads only count; the rest is the agent thread's. */
final class Group {
    /** Eight buckets for each doubling. */
    private static final int FINE_BITS = 3;

    /** The object with its sums, a histogram of 20 doublings, a sum for each kind of stack, and its message. */
    static final int BYTES = 3400;

    private static final int STATUS_CLASSES = 6;
    private static final double RATE_SECONDS = 2;
    private static final int REMEMBERED_EXECUTIONS = 32;

    final int id;
    final String useCase;
    final String cohort;
    final AtomicLong arrivals = new AtomicLong();
    final SpanCoverage.Times times = new SpanCoverage.Times();
    final AtomicLong unanswered = new AtomicLong();

    /** The probability that the probes are on for an execution that begins now. */
    volatile double probability = 1;

    /** The mean number of calls in the last few measured executions. */
    volatile double meanCalls;

    volatile double meanSteps;
    volatile StepSums sums = new StepSums();

    private final LatencyBuckets latencies = new LatencyBuckets(FINE_BITS, null);
    private final AtomicLongArray statusClasses = new AtomicLongArray(STATUS_CLASSES);
    private double meanSeconds;
    private int remembered;
    private double perSecond;
    private long lastArrivals;

    Group(int id, String useCase, String cohort) {
        this.id = id;
        this.useCase = useCase;
        this.cohort = cohort;
    }

    void ended(long latencyNanos) {
        latencies.add(latencyNanos);
    }

    /** The class is 1 to 5, or 0 for a connection that closed first. */
    void answered(int statusClass) {
        statusClasses.incrementAndGet(statusClass);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One writer.
    void remember(long calls, int steps, long nanos) {
        remembered = Math.min(REMEMBERED_EXECUTIONS, remembered + 1);
        meanCalls += ((double) calls - meanCalls) / remembered;
        meanSteps += (steps - meanSteps) / remembered;
        meanSeconds += (nanos / 1e9 - meanSeconds) / remembered;
    }

    /** Takes the time since the last call. */
    Governor.Demand demand(double seconds) {
        long all = arrivals.get();
        perSecond += ((double) (all - lastArrivals) - perSecond * seconds) / Math.max(seconds, RATE_SECONDS);
        lastArrivals = all;
        return new Governor.Demand(perSecond, meanCalls, meanSteps, meanSeconds);
    }

    /** Hands over the latencies and outcomes since the last call. */
    void drainTo(FleetWire.Group.Builder group) {
        latencies.drainTo((nanos, count) -> group.addLatencyNanos(nanos).addExecutions(count));
        boolean anyStatus = false;
        for (int i = 0; i < STATUS_CLASSES; i++) {
            group.addStatusClasses(statusClasses.getAndSet(i, 0));
            anyStatus |= group.getStatusClasses(i) > 0;
        }
        if (!anyStatus) {
            group.clearStatusClasses();
        }
        group.setUnanswered(unanswered.getAndSet(0));
    }
}
