package dev.sonde.agent.track;

import com.google.protobuf.ByteString;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The counts, CPU time and allocation of one execution, over all its threads. Each thread counts on counters that it
 * has borrowed, and hands them on to the execution's next thread; they are read only when no thread is left, so a
 * thousand small tasks cost no more than one.
 */
final class ExecutionTrace implements CounterLeases {
    /** A byte string, its array's header and its place in the queue. */
    private static final int PACKED_BYTES = 64;

    final long request;
    volatile boolean answeredOutside;

    private final CounterPool pool;
    private final Queue<Counters> borrowed = new ConcurrentLinkedQueue<>();
    private final Queue<Counters> spare = new ConcurrentLinkedQueue<>();

    /** Serialised executions that hold only counts, a third the size of their lists. */
    private final Queue<ByteString> counted = new ConcurrentLinkedQueue<>();

    private final HeapBudget budget;
    private volatile boolean countsLost;
    private final AtomicInteger segments = new AtomicInteger();

    /** Like {@link #segments}, but it is decremented only once the segment's counters have been read. */
    private final AtomicInteger unsettled = new AtomicInteger();

    private final AtomicLong cpuNanos = new AtomicLong();
    private final AtomicLong allocatedBytes = new AtomicLong();
    private volatile long endNanos;

    /** The budget is its own, and is closed once it has been reported. */
    ExecutionTrace(long request, CounterPool pool, HeapBudget budget) {
        this.budget = budget;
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
            try {
                readCounters();
            } catch (OutOfMemoryError e) {
                loseCounts();
            }
        }
        unsettled.decrementAndGet();
    }

    private void readCounters() {
        Wire.Execution.Builder counts = Wire.Execution.newBuilder();
        Counters first = spare.poll();
        if (first != null && spare.isEmpty()) {
            // The usual case, which needs no table to add counters up.
            giveBack(
                    first,
                    (method, calls, branches) ->
                            counts.addMethods(method).addCalls(calls).addBranches(branches));
        } else {
            MethodCounters sums = new MethodCounters();
            for (Counters counters = first; counters != null; counters = spare.poll()) {
                giveBack(counters, sums::add);
            }
            sums.writeTo(counts);
        }
        ByteString packed = counts.build().toByteString();
        if (budget.reserve(packed.size() + PACKED_BYTES)) {
            counted.add(packed);
        } else {
            loseCounts();
        }
    }

    private void giveBack(Counters counters, MethodCounters.Visitor visitor) {
        borrowed.remove(counters);
        try {
            counters.gather();
            counters.forEach(visitor);
        } finally {
            pool.giveBack(counters);
        }
    }

    void loseCounts() {
        if (!countsLost) {
            countsLost = true;
        }
    }

    boolean isSettled() {
        return unsettled.get() == 0;
    }

    /** Reports what was counted so far; threads that are still at work are read as they run. */
    void writeTo(Wire.Execution.Builder execution, long nowNanos) throws IOException {
        boolean settled = isSettled();
        List<ByteString> parts = List.copyOf(counted);
        if (countsLost) {
            execution.setCountsLost(true);
        } else if (parts.size() == 1 && borrowed.isEmpty()) {
            execution.setPackedCounts(parts.get(0));
        } else {
            MethodCounters total = new MethodCounters();
            for (ByteString packed : parts) {
                Wire.Execution part = Wire.Execution.parseFrom(packed);
                for (int i = 0; i < part.getMethodsCount(); i++) {
                    total.add(part.getMethods(i), part.getCalls(i), part.getBranches(i));
                }
            }
            borrowed.forEach(counters -> counters.forEach(total::add));
            total.writeTo(execution);
        }
        budget.close();
        execution
                .setRequest(request)
                .setAnsweredOutside(answeredOutside)
                .setUnfinished(!settled)
                .setEndNanos(settled ? endNanos : nowNanos)
                .setCpuNanos(execution.getCpuNanos() + cpuNanos.get())
                .setAllocatedBytes(execution.getAllocatedBytes() + allocatedBytes.get());
    }
}
