package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Governor;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/** The executions of one use case by one cohort. The host's threads only count; the rest is the agent thread's. */
final class Group {
    /** Eight buckets for each doubling. */
    private static final int FINE_BITS = 3;

    private static final int BUCKETS = 48 << FINE_BITS;
    private static final double RATE_SECONDS = 2;
    private static final int REMEMBERED_EXECUTIONS = 32;

    final int id;
    final String useCase;
    final String cohort;
    final LongAdder arrivals = new LongAdder();

    /** That the probes are on for an execution that begins now. */
    volatile double probability = 1;

    /** Of the last few measured executions. */
    volatile double meanCalls;

    volatile double meanSteps;
    volatile StepSums sums = new StepSums();

    private final AtomicLongArray latencies = new AtomicLongArray(BUCKETS);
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
        long nanos = Math.max(1 << FINE_BITS, latencyNanos);
        int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos) - FINE_BITS;
        latencies.incrementAndGet(
                Math.min(BUCKETS - 1, (shift << FINE_BITS) + (int) (nanos >>> shift) - (1 << FINE_BITS)));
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
        long all = arrivals.sum();
        perSecond += ((double) (all - lastArrivals) - perSecond * seconds) / Math.max(seconds, RATE_SECONDS);
        lastArrivals = all;
        return new Governor.Demand(perSecond, meanCalls, meanSteps, meanSeconds);
    }

    /** Hands over the latencies since the last call. */
    void drainTo(FleetWire.Group.Builder group) {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (latencies.get(bucket) > 0) {
                long fine = (1L << FINE_BITS) + (bucket & ((1 << FINE_BITS) - 1));
                group.addLatencyNanos(((2 * fine + 1) << (bucket >> FINE_BITS)) / 2)
                        .addExecutions(latencies.getAndSet(bucket, 0));
            }
        }
    }
}
