package dev.sonde.agent.track;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Takes a virtual thread's segment off its carrier when it unmounts, and puts it on the next when it mounts. */
final class VirtualThreads {
    private final Lanes lanes;
    private final IdentityTable<ExecutionSegment> parked;

    VirtualThreads(Lanes lanes, IdentityTable<ExecutionSegment> parked) {
        this.lanes = lanes;
        this.parked = parked;
    }

    /** Waking a virtual thread, now or after a time, submits a task. But what that thread does is not the waker's work. */
    static boolean areScheduledBy(@Nullable Object pool) {
        Object factory = pool instanceof ForkJoinPool forkJoin
                ? forkJoin.getFactory()
                : pool instanceof ScheduledThreadPoolExecutor timer ? timer.getThreadFactory() : null;
        return factory != null && factory.getClass().getName().startsWith("java.lang.VirtualThread");
    }

    void mount(Object thread) {
        ExecutionSegment segment = parked.take(thread);
        if (segment != null) {
            segment.toggleParked();
            lanes.current().switchTo(segment);
        }
    }

    void unmount(Object thread) {
        ThreadLane lane = lanes.current();
        ExecutionSegment segment = lane.current();
        if (segment == null) {
            return;
        }
        lane.switchTo(null);
        // Its frames hold pages of its counters, so it keeps them if it can. Otherwise they go to another thread of the
        // same execution: calls stay exact, but two threads may then race on one branch counter.
        ExecutionTrace trace = segment.execution.trace;
        if (trace == null) {
            // Totals count only calls, and each call looks its page up afresh.
            segment.handOnCounters();
        } else if (trace.countersAreScarce()) {
            lanes.losses.add(Losses.Cause.SHARED);
            segment.handOnCounters();
        }
        segment.toggleParked();
        if (!parked.put(thread, segment, false)) {
            lanes.losses.add(Losses.Cause.PARKED);
        }
    }
}
