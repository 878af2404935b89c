package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Counts what could not be measured, so that the tool can say so beside its result. */
final class Losses {
    enum Cause {
        HAND_OVER("tasks were not followed to their thread, since too many were waiting"),
        PARKED("virtual threads lost their use case, since too many were parked"),
        SHARED("times a parked virtual thread had to share its counters, so branch counts may be low"),
        SPAN("stretches of work overflowed the buffer, so their samples have no use case and its cost reads low"),
        WAIT("waits of virtual threads were not recorded, since there were too many"),
        EXECUTION("requests were not traced, since the buffer was full"),
        NAME("executions are under the name (other), since there were more than 500 use cases"),
        NESTING("use cases were not measured, since 64 were open on their thread; is one never closed?"),
        MARK("counts or events of the API were dropped, since there were too many"),
        EVENT("events of the specification were dropped, since their buffer was full"),
        DISABLED("events of the specification were not traced, since a full buffer had disabled tracing"),
        CALLEE("queries or outbound calls are under the name (other), since there were more than 2,000 kinds"),
        OUTCALL("queries or outbound calls were not counted, since the buffer was full"),
        HOOK("hooks failed");

        private final String text;

        Cause(String text) {
            this.text = text;
        }
    }

    private final AtomicLongArray counts = new AtomicLongArray(Cause.values().length);
    private volatile @Nullable Throwable lastFailure;

    @SuppressWarnings("EnumOrdinal") // An EnumMap is not safe without a lock.
    void add(Cause cause) {
        counts.incrementAndGet(cause.ordinal());
    }

    void hookFailed(Throwable failure) {
        lastFailure = failure;
        add(Cause.HOOK);
    }

    void drainTo(Wire.Batch.Builder batch) {
        Cause[] causes = Cause.values();
        for (int i = 0; i < causes.length; i++) {
            long count = counts.getAndSet(i, 0);
            if (count > 0) {
                if (causes[i] == Cause.MARK || causes[i] == Cause.EVENT || causes[i] == Cause.DISABLED) {
                    batch.setEventsLost(true);
                }
                batch.setSpansLost(batch.getSpansLost() || causes[i] == Cause.SPAN);
                batch.putLosses(causes[i].text + (causes[i] == Cause.HOOK ? ", as with " + lastFailure : ""), count);
            }
        }
    }
}
