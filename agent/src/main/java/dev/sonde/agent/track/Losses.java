package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Counts what could not be measured, so that the tool can say so beside its result. */
final class Losses {
    private static final String FULL = ", since the agent's share of the heap was used up";

    enum Cause {
        HAND_OVER("tasks were not followed to their thread" + FULL),
        PARKED("virtual threads lost their use case when they parked" + FULL),
        SHARED("times a parked virtual thread had to share its counters, so branch counts may be low"),
        SPAN("stretches of work were not noted" + FULL
                + "; their samples have no use case, so the cost of one execution is unknown"),
        WAIT("waits of virtual threads were not recorded" + FULL),
        LOCK_WAIT("waits of virtual threads for locks were not timed" + FULL),
        EXECUTION("requests were not traced" + FULL),
        EXECUTION_COUNTS(
                "requests were not counted in full and are left out" + FULL + "; a narrower --include needs less"),
        NAME("executions are under the name (other), since there were more than 500 use cases"),
        NAME_ROOM("executions are under the name (other)" + FULL),
        ROUNDED("latencies are rounded by up to 12%" + FULL),
        THREAD("hooks and probes were passed over on threads that the agent had no room for in its share of the heap"),
        COUNTS("times calls or branches went uncounted" + FULL + "; a narrower --include needs less"),
        NESTING("use cases were not measured, since 64 were open on their thread; is one never closed?"),
        MARK("counts or events of the API were dropped" + FULL),
        EVENT("events of the specification were dropped, since their buffer was full"),
        DISABLED("events of the specification were not traced, since a full buffer had disabled tracing"),
        CALLEE("queries or outbound calls are under the name (other)" + FULL),
        HOOK("hooks failed");

        private final String text;

        Cause(String text) {
            this.text = text;
        }
    }

    private final AtomicLongArray counts = new AtomicLongArray(Cause.values().length);
    private volatile @Nullable Throwable lastFailure;

    void add(Cause cause) {
        add(cause, 1);
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap is not safe without a lock.
    void add(Cause cause, long count) {
        counts.addAndGet(cause.ordinal(), count);
    }

    void hookFailed(Throwable failure) {
        if (failure instanceof Lanes.NoRoom) {
            add(Cause.THREAD);
        } else {
            lastFailure = failure;
            add(Cause.HOOK);
        }
    }

    void drainTo(Wire.Batch.Builder batch) {
        Cause[] causes = Cause.values();
        for (int i = 0; i < causes.length; i++) {
            long count = counts.getAndSet(i, 0);
            if (count > 0) {
                if (causes[i] == Cause.MARK || causes[i] == Cause.EVENT || causes[i] == Cause.DISABLED) {
                    batch.setEventsLost(true);
                }
                batch.setSpansLost(batch.getSpansLost() || causes[i] == Cause.SPAN || causes[i] == Cause.THREAD);
                batch.setTracesLost(batch.getTracesLost() || causes[i] == Cause.EXECUTION);
                batch.setCountsLost(batch.getCountsLost() || causes[i] == Cause.COUNTS);
                boolean hasExample = causes[i] == Cause.HOOK && lastFailure != null;
                batch.putLosses(causes[i].text + (hasExample ? ", as with " + lastFailure : ""), count);
            }
        }
    }
}
