package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.bridge.Lane;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.wire.Wire;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A platform thread: the segment that occupies it, and what it counts outside any trace. */
final class ThreadLane extends Lane {
    final Lanes lanes;
    final long id;
    final Counters background = Counters.lasting();

    ProbeEvents.@Nullable OfThread events;

    private final WeakReference<Thread> thread;
    private final SpanBuffer spans;
    private Counters counting = background;
    private volatile @Nullable Segment current;

    /** What probes read while {@link #counting} has no direct table, and the pages put there since the last switch. */
    private long[][] scratch = new long[0][];

    private int[] shown = new int[16];

    private int shownCount;

    /** Where a fleet's probes count for the present segment. While it is set, this thread keeps them on. */
    private @Nullable Steps steps;

    private @Nullable Steps outside;

    ThreadLane(Lanes lanes, Thread thread) {
        super(Carrier.idOf(thread));
        this.lanes = lanes;
        this.id = Carrier.idOf(thread);
        this.thread = new WeakReference<>(thread);
        this.spans = new SpanBuffer(lanes.spanBlocksLeft);
    }

    @Nullable
    Segment current() {
        return current;
    }

    long[] page(int page, int size) {
        long[] counters = counting.page(page, size);
        if (page >= pages().length) {
            countOn(Arrays.copyOf(pages(), page + 1 + page / 4));
        }
        long[][] pages = pages();
        if (counting.direct != null) {
            counting.direct = pages;
        } else if (pages[page] == null) {
            scratch = pages;
            if (shownCount == shown.length) {
                shown = Arrays.copyOf(shown, 2 * shownCount);
            }
            shown[shownCount++] = page;
        }
        pages[page] = counters;
        return counters;
    }

    void step(int method, Census census) {
        if (steps != null) {
            if (!steps.isClosed()) {
                steps.add(method);
                return;
            }
            countStepsIn(null);
        }
        Segment segment = current;
        if (segment == null || segment.disowned) {
            if (outside == null || outside.isClosed()) {
                outside = census.borrowOutside();
            }
            if (outside != null) {
                outside.add(method);
            }
        }
    }

    private void countStepsIn(@Nullable Steps next) {
        if ((steps == null) != (next == null)) {
            Probes.measure(next == null ? -1 : 1);
        }
        steps = next;
    }

    /** Ends the present span, if any, and begins one for the given segment. Returns the time of the change. */
    long switchTo(@Nullable Segment next) {
        Segment last = current;
        long now = System.nanoTime();
        Trace lastTrace = last == null ? null : last.execution.trace;
        Trace nextTrace = next == null ? null : next.execution.trace;
        boolean metered = lastTrace != null || nextTrace != null;
        long cpu = metered ? lanes.meter().cpuNanos(id) : 0;
        long allocated = metered ? lanes.meter().allocatedBytes(id) : 0;

        if (last != null
                && !last.disowned
                && !spans.add(last.execution.owner(), last.sinceNanos, now, last.depth, virtualThread(last))) {
            lanes.losses.add(Losses.Cause.SPAN);
        }
        if (last != null && lastTrace != null) {
            lastTrace.charge(cpu - last.sinceCpuNanos, allocated - last.sinceAllocatedBytes);
        }
        counting = background;
        if (next != null) {
            next.sinceCpuNanos = cpu;
            next.sinceAllocatedBytes = allocated;
            next.sinceNanos = now;
            Lender lender = next.execution.lender;
            if (lender != null) {
                next.counters = next.counters == null ? lender.borrow() : next.counters;
                counting = next.counters;
            }
        }
        countStepsIn(next == null ? null : next.steps());
        while (shownCount > 0) {
            scratch[shown[--shownCount]] = null;
        }
        countOn(counting.direct == null ? scratch : counting.direct);
        current = next;
        return now;
    }

    private long virtualThread(Segment segment) {
        long thread = Carrier.idOf(segment.thread);
        return thread == id ? 0 : thread;
    }

    /** For the collector: the finished spans, and the open one as far as it has come. */
    Wire.Spans.Builder drainSpans() {
        Segment open = current;
        long since = open == null ? 0 : open.sinceNanos;
        long now = System.nanoTime();
        boolean stillOpen = open == current;
        Wire.Spans.Builder drained = Wire.Spans.newBuilder().setThread(id);
        spans.drainTo(drained);
        if (open != null && stillOpen && !open.disowned) {
            drained.addOwners(open.execution.owner())
                    .addStartNanos(since)
                    .addDurationNanos(now - since)
                    .addDepths(open.depth)
                    .addVirtualThreads(virtualThread(open));
            if (open.wholeThread && open.execution.hasReturned()) {
                open.disowned = true;
            }
        }
        return drained;
    }

    /** For the collector: adds what the open span has cost so far, if it belongs to the execution. */
    void addOpenCost(Execution execution, Wire.Execution.Builder report) {
        Segment open = current;
        if (open != null && open.execution == execution) {
            long cpu = lanes.meter().cpuNanos(id) - open.sinceCpuNanos;
            long allocated = lanes.meter().allocatedBytes(id) - open.sinceAllocatedBytes;
            report.setCpuNanos(report.getCpuNanos() + Math.max(0, cpu))
                    .setAllocatedBytes(report.getAllocatedBytes() + Math.max(0, allocated));
        }
    }

    boolean hasEnded() {
        Thread owner = thread.get();
        return owner == null || !owner.isAlive();
    }

    void retire() {
        countStepsIn(null);
        spans.release();
    }
}
