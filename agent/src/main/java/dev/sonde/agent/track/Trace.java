package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The counts, CPU time and allocation of one execution, over all its threads. Each thread counts on counters that it
 * has borrowed, and hands them on to the execution's next thread; they are read only when no thread is left, so a
 * thousand small tasks cost no more than one.
 */
final class Trace implements Lender {
    final long request;

    private final CounterPool pool;
    private final Queue<Counters> borrowed = new ConcurrentLinkedQueue<>();
    private final Queue<Counters> spare = new ConcurrentLinkedQueue<>();
    private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();
    private final AtomicInteger segments = new AtomicInteger();

    /** Falls after {@link #segments}, once the counters have been read. */
    private final AtomicInteger unsettled = new AtomicInteger();

    private final AtomicLong cpuNanos = new AtomicLong();
    private final AtomicLong allocatedBytes = new AtomicLong();
    private volatile long endNanos;

    Trace(long request, CounterPool pool) {
        this.request = request;
        this.pool = pool;
    }

    void open() {
        unsettled.incrementAndGet();
        segments.incrementAndGet();
    }

    @Override
    public Counters borrow() {
        Counters counters = spare.poll();
        if (counters == null) {
            counters = pool.borrow();
            borrowed.add(counters);
        }
        return counters;
    }

    @Override
    public void handOn(Counters counters) {
        spare.add(counters);
    }

    boolean countersAreScarce() {
        return pool.isScarce();
    }

    void charge(long cpu, long allocated) {
        cpuNanos.addAndGet(cpu);
        allocatedBytes.addAndGet(allocated);
    }

    void close(long nowNanos) {
        endNanos = nowNanos;
        if (segments.decrementAndGet() == 0) {
            Tally tally = new Tally();
            for (Counters counters = spare.poll(); counters != null; counters = spare.poll()) {
                borrowed.remove(counters);
                counters.addTo(tally);
                pool.giveBack(counters);
            }
            tallies.add(tally);
        }
        unsettled.decrementAndGet();
    }

    boolean isSettled() {
        return unsettled.get() == 0;
    }

    /** Reports what was counted so far; threads that are still at work are read as they run. */
    void writeTo(Wire.Execution.Builder execution, long nowNanos) {
        boolean settled = isSettled();
        Tally total = new Tally();
        tallies.forEach(tally -> total.add(tally, 1));
        borrowed.forEach(counters -> counters.addTo(total));
        total.writeTo(execution);
        execution
                .setRequest(request)
                .setUnfinished(!settled)
                .setEndNanos(settled ? endNanos : nowNanos)
                .setCpuNanos(execution.getCpuNanos() + cpuNanos.get())
                .setAllocatedBytes(execution.getAllocatedBytes() + allocatedBytes.get());
    }
}
