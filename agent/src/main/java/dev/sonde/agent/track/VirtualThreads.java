package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Takes a virtual thread's segment off its carrier when it unmounts, and puts it on the next when it mounts. */
final class VirtualThreads implements HookHandler {
    private final Lanes lanes;
    private final IdentityTable<ExecutionSegment> parked;

    /** Null if nothing would read them. */
    private final @Nullable Resumptions resumptions;

    /** Opens when the first one parks within a use case. */
    final CountDownLatch firstPark = new CountDownLatch(1);

    VirtualThreads(Lanes lanes, IdentityTable<ExecutionSegment> parked, @Nullable Resumptions resumptions) {
        this.resumptions = resumptions;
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

    @Override
    public @Nullable Object enter(Hook hook, Object thread, @Nullable Object detail, int number) {
        switch (hook) {
            case MOUNT -> mount(thread);
            case UNMOUNT -> unmount(thread);
            default -> notice(hook, thread);
        }
        return null;
    }

    private void mount(Object thread) {
        ExecutionSegment segment = parked.take(thread);
        if (segment != null) {
            segment.toggleParked();
            lanes.current().switchTo(segment);
        }
        if (resumptions != null) {
            resumptions.mount(lanes.current(), (Thread) thread);
        }
    }

    /** Handles the hooks around a park. */
    private void notice(Hook hook, Object thread) {
        if (resumptions != null) {
            switch (hook) {
                case PARKING -> resumptions.parking(lanes.current());
                case SUSPENDED -> resumptions.suspended(lanes.current(), (Thread) thread);
                default -> resumptions.unparked(lanes.current());
            }
        }
    }

    private void unmount(Object thread) {
        ThreadLane lane = lanes.current();
        ExecutionSegment segment = lane.current();
        if (segment != null) {
            park(thread, lane, segment);
        }
        if (resumptions != null) {
            resumptions.unmount(lane);
        }
    }

    private void park(Object thread, ThreadLane lane, ExecutionSegment segment) {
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
        firstPark.countDown();
    }
}
