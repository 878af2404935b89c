package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.bridge.Lane;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A platform thread: the segment that occupies it, and what it counts outside any trace. */
final class ThreadLane extends Lane {
    /** The lane with its first block of spans, its empty counters, its place in the map and its message in a batch. */
    static final int BYTES = 824;

    /** While room is short, a method must be called so often in a batch before its class gets a page. */
    private static final int HOT_CALLS = 64;

    /** After so many calls on one page a method gets a slot. HotSpot begins to profile its branches after 200. */
    private static final int CALLS_FOR_A_SLOT = 100;

    final Lanes lanes;
    final long id;
    volatile Counters background;

    /** See {@link OutcallNesting}. */
    final int[] outcallState;

    ProbeEvents.@Nullable OfThread events;
    Resumptions.@Nullable OfCarrier resumptions;

    private final WeakReference<Thread> thread;
    private final SpanBuffer spans;
    private Counters counting;

    /** Whether {@link #counting} is or was the background, which the draining thread may replace. */
    private boolean inBackground = true;

    private volatile @Nullable ExecutionSegment current;

    /** Calls of methods that have no slot. */
    private int coldCalls;

    /** Where a fleet's probes count for the present segment. While it is set, this thread keeps them on. */
    private @Nullable Steps steps;

    private @Nullable Steps outside;

    ThreadLane(Lanes lanes, Thread thread) {
        super(Carrier.idOf(thread));
        this.lanes = lanes;
        this.id = Carrier.idOf(thread);
        this.outcallState = OutcallNesting.initialState(thread);
        this.thread = new WeakReference<>(thread);
        this.spans = new SpanBuffer(lanes.shares.passing);
        this.background = lanes.newBackground();
        this.counting = background;
    }

    @Nullable
    ExecutionSegment current() {
        return current;
    }

    /** Counts a call that the probe could not. Returns the page, or null if there is no room for one. */
    long @Nullable [] missed(int page, int size, int index) {
        if (inBackground && counting != background) {
            counting = background;
            showCounters();
        }
        long[] counters = counting.find(page, size);
        if (counters != null) {
            counters[index]++;
        } else if (!counting.has(page)) {
            counters = countFirst(page, size, index);
        }
        try {
            speedUp(page, size, index, counters);
        } catch (VirtualMachineError e) {
            // The call is counted, and the next one comes here again.
        }
        return counters;
    }

    /** Lets the method's next calls count without coming here, if there is room for that. */
    private void speedUp(int page, int size, int index, long @Nullable [] counters) {
        if (counters != null && lanes.counts == Lanes.Counts.FLOW) {
            show(page, counters);
        }
        int slot = Probes.slot(page, size, index);
        if (slot != Probes.NO_SLOT) {
            if (counting.reach(slot)) {
                showCounters();
            }
        } else if ((counters != null && counters[index] == CALLS_FOR_A_SLOT) || ++coldCalls > CALLS_FOR_A_SLOT) {
            // A trace's pages begin at zero, so the second rule finds what is called a little in each of many requests.
            coldCalls = 0;
            lanes.hotMethods.assign(page, size, index);
        }
    }

    private long @Nullable [] countFirst(int page, int size, int index) {
        boolean counted = false;
        if (lanes.counts == Lanes.Counts.CALLS && (counting == Counters.NONE || lanes.shares.counters.isCrowded())) {
            long calls = countShared(page, index);
            counted = calls > 0;
            if (counted && calls < HOT_CALLS) {
                return null;
            }
        }
        long[] counters = counting.add(page, size);
        if (counters == null) {
            lanes.lackPage();
            if (!counted && (lanes.counts != Lanes.Counts.CALLS || countShared(page, index) == 0)) {
                lanes.loseCounts(inBackground ? null : current);
            }
            return null;
        }
        counters[index] += counted ? 0 : 1;
        return counters;
    }

    private long countShared(int page, int index) {
        ExecutionSegment segment = current;
        lanes.sharedCalls.allocate();
        return lanes.sharedCalls.add(
                inBackground || segment == null ? 0 : Protocol.useCaseOf(segment.execution.owner()),
                Protocol.methodId(page, index / 2));
    }

    /** Puts the page where the probes of flow find it. Without room for that, they come here for each call. */
    private void show(int page, long[] counters) {
        long[][] pages = counting.direct;
        if (page >= pages.length) {
            int length = page + 1 + page / 4;
            if (!counting.reserve((long) Integer.BYTES * (length - pages.length))) {
                return;
            }
            pages = Arrays.copyOf(pages, length);
            counting.direct = pages;
        }
        pages[page] = counters;
        countOn(pages);
    }

    private void showCounters() {
        countOn(counting.direct);
        long[] hot = counting.hot();
        countHotOn(hot == null ? NO_COUNTERS : hot);
        if (hot != null && inBackground) {
            // Either this thread sees that its background was renewed, or the draining thread hides the array after it.
            VarHandle.fullFence();
            if (counting != background) {
                countHotOn(NO_COUNTERS);
            }
        }
    }

    /**
     * For the draining thread: gives this thread empty background counters, and returns the old ones. This thread may
     * count on those for a moment longer.
     */
    Counters renewBackground() {
        Counters old = background;
        background = lanes.newBackground();
        old.close();
        VarHandle.fullFence();
        countHotOn(NO_COUNTERS);
        return old;
    }

    void step(int method, FleetAccounting fleet) {
        if (steps != null) {
            if (!steps.isClosed()) {
                steps.add(method);
                return;
            }
            countStepsIn(null);
        }
        ExecutionSegment segment = current;
        if (segment == null || segment.disowned) {
            if (outside == null || outside.isClosed()) {
                outside = fleet.borrowOutside();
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
    long switchTo(@Nullable ExecutionSegment next) {
        ExecutionSegment last = current;
        long now = System.nanoTime();
        ExecutionTrace lastTrace = last == null ? null : last.execution.trace;
        ExecutionTrace nextTrace = next == null ? null : next.execution.trace;
        boolean metered = lastTrace != null || nextTrace != null;
        long cpu = metered ? lanes.meter().cpuNanos(id) : 0;
        long allocated = metered ? lanes.meter().allocatedBytes(id) : 0;

        if (last != null
                && !last.disowned
                && !spans.add(last.execution.owner(), last.sinceNanos, now, last.depth, virtualThread(last))) {
            lanes.losses.add(Losses.Cause.SPAN);
            if (last.execution.accounted != null) {
                last.execution.accounted.losesSpan(last.sinceNanos, now);
            }
        }
        if (last != null && lastTrace != null) {
            lastTrace.charge(cpu - last.sinceCpuNanos, allocated - last.sinceAllocatedBytes);
        }
        Counters counters = null;
        if (next != null) {
            next.sinceCpuNanos = cpu;
            next.sinceAllocatedBytes = allocated;
            next.sinceNanos = now;
            counters = next.borrowCounters();
        }
        countStepsIn(next == null ? null : next.steps());
        inBackground = counters == null;
        counting = counters == null ? background : counters;
        showCounters();
        current = next;
        return now;
    }

    private long virtualThread(ExecutionSegment segment) {
        long thread = Carrier.idOf(segment.thread);
        return thread == id ? 0 : thread;
    }

    /**
     * For the draining thread: adds the finished spans, and the open one as far as it has come. Returns the bytes set
     * free.
     */
    long drainSpans(Wire.Batch.Builder batch) throws IOException {
        ExecutionSegment open = current;
        long since = open == null ? 0 : open.sinceNanos;
        long now = System.nanoTime();
        boolean stillOpen = open == current;
        Wire.Spans.Builder drained = Wire.Spans.newBuilder().setThread(id);
        long freed = spans.drainTo(drained);
        if (open != null && stillOpen && !open.disowned) {
            spans.addOpen(drained, open.execution.owner(), since, now, open.depth, virtualThread(open));
            if (open.wholeThread && open.execution.hasReturned()) {
                open.disowned = true;
            }
        }
        if (drained.getPackedCount() > 0) {
            batch.addSpans(drained);
        }
        return freed;
    }

    /** For the draining thread: adds what the open span has cost so far, if it belongs to the execution. */
    void addOpenCost(RunningExecution execution, Wire.Execution.Builder report) {
        ExecutionSegment open = current;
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
        background.close();
    }
}
