package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** The totals of all executions of one name: how long they took, and what they called. */
final class UseCaseTotals implements CounterLeases {
    /** The object with its kept executions, its coarse histogram, two sums of outcalls, and its message in a batch. */
    static final int BYTES = 4600;

    /** Two significant digits. */
    private static final int FINE_BITS = 7;

    private static final int COARSE_BITS = 2;

    final long id;
    final String name;

    /** Running totals, which the meter reads more often than the histogram. A LongAdder would grow with the processors. */
    final AtomicLong begun = new AtomicLong();

    final AtomicLong finished = new AtomicLong();
    final AtomicLong spentNanos = new AtomicLong();
    final AtomicLong queuedNanos = new AtomicLong();
    final AtomicLong unanswered = new AtomicLong();
    final KeptExecutions kept = new KeptExecutions();
    volatile boolean overHttp;

    private final AtomicLongArray statusClasses = new AtomicLongArray(6);
    private final AtomicLong answeredOutside = new AtomicLong();

    /** The last of the threads that answered from outside. */
    private volatile String outsideThread = "";

    private long lastBegun;
    private final Lanes lanes;
    private final LatencyBuckets latencies;
    private final LatencyBuckets coarseLatencies = new LatencyBuckets(COARSE_BITS, null);

    /** As many as have been in use at once. */
    private final Queue<Counters> all = new ConcurrentLinkedQueue<>();

    private final Deque<Counters> spare = new ConcurrentLinkedDeque<>();

    UseCaseTotals(long id, String name, Lanes lanes) {
        this.id = id;
        this.name = name;
        this.lanes = lanes;
        this.latencies = new LatencyBuckets(FINE_BITS, lanes.shares.histograms);
    }

    void answeredOutside(String thread) {
        outsideThread = thread;
        answeredOutside.incrementAndGet();
    }

    void ended(long latencyNanos, int statusClass) {
        if (statusClass >= 0) {
            statusClasses.incrementAndGet(statusClass);
        }
        if (!latencies.add(latencyNanos)) {
            coarseLatencies.add(latencyNanos);
            lanes.losses.add(Losses.Cause.ROUNDED);
        }
        spentNanos.addAndGet(latencyNanos);
        finished.incrementAndGet();
    }

    @Override
    public Counters borrow() {
        Counters counters = spare.pollFirst();
        if (counters == null) {
            // The last quarter is for the pages of the counters that exist.
            HeapBudget budget = lanes.shares.counters;
            counters = 4 * budget.freeBytes() < budget.limitBytes() ? Counters.NONE : Counters.of(lanes, true);
            if (counters != Counters.NONE) {
                all.add(counters);
            }
        }
        return counters;
    }

    @Override
    public void handOn(Counters counters) {
        if (counters != Counters.NONE) {
            spare.addFirst(counters);
        }
    }

    /**
     * What happened since the last call. {@code calls} holds what was counted elsewhere in that time. With
     * {@code makeRoom}, the counters that no thread is using are dropped.
     */
    Wire.UseCase.Builder drain(MethodCounters calls, boolean makeRoom) {
        Wire.UseCase.Builder report = Wire.UseCase.newBuilder().setOwner(id).setName(name);
        LatencyBuckets.Visitor bucket =
                (nanos, count) -> report.addLatencyNanos(nanos).addExecutions(count);
        long count = latencies.drainTo(bucket) + coarseLatencies.drainTo(bucket);
        kept.drainTo(report.setQueuedNanos(queuedNanos.getAndSet(0)), count);
        drainOutcomes(report, count > 0);
        for (int left = makeRoom ? spare.size() : 0; left > 0; left--) {
            Counters idle = spare.pollLast();
            if (idle != null) {
                idle.drainCallsTo(calls);
                all.remove(idle);
                idle.close();
            }
        }
        all.forEach(counters -> counters.drainCallsTo(calls));
        calls.forEach((method, times, branches) -> report.addMethods(method).addCalls(times));
        return report;
    }

    private void drainOutcomes(Wire.UseCase.Builder report, boolean someEnded) {
        long allBegun = id == 0 ? 0 : begun.get();
        report.setBegun(allBegun - lastBegun).setUnanswered(unanswered.getAndSet(0));
        lastBegun = allBegun;
        for (int i = 0; i < statusClasses.length() && someEnded && overHttp; i++) {
            report.addStatusClasses(statusClasses.getAndSet(i, 0));
        }
        long outside = answeredOutside.getAndSet(0);
        if (outside > 0) {
            report.putAnsweredOutside(outsideThread, outside);
        }
    }
}
