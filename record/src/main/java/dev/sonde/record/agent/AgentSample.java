package dev.sonde.record.agent;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;

/**
 * A stack sample, or a run of equal ones from a waiting thread, with the execution that it fell in.
 *
 * @param thread the Java thread's id, or 0 for a thread of the JVM itself
 * @param timeNanos on the host's clock
 * @param value in the event's unit, for all {@code count} samples together
 */
public record AgentSample(
        Event event,
        Stack stack,
        long thread,
        String threadName,
        long timeNanos,
        int count,
        long value,
        State state,
        Attribution attribution) {
    /**
     * The work that a sample is a part of.
     *
     * @param owner the execution, or 0
     * @param depth as in {@link Span}
     */
    public record Attribution(long owner, int depth) {
        static final Attribution NONE = new Attribution(0, 0);
    }
    /** What the thread was doing. */
    public enum State {
        RUNNING,
        WAITING,
        /** A virtual thread that waits without a carrier, and so lies outside every span. */
        UNMOUNTED,
        /** The same, for a monitor. */
        BLOCKED,
        /** The same, once it could run. */
        AWAITING_CARRIER
    }

    public long owner() {
        return attribution.owner;
    }

    public int depth() {
        return attribution.depth;
    }

    public boolean isUnmounted() {
        return state != State.RUNNING && state != State.WAITING;
    }

    /** The time that a run of samples, or a virtual thread's wait, is spread over. */
    public long spanNanos() {
        return count > 1 || isUnmounted() ? value : 0;
    }

    /** The part of a wait that lies before the given time. */
    public AgentSample until(long endNanos) {
        long kept = count > 1 ? Math.min(value, endNanos - timeNanos) : value;
        return new AgentSample(event, stack, thread, threadName, timeNanos, count, kept, state, attribution);
    }

    AgentSample with(Stack other) {
        return new AgentSample(event, other, thread, threadName, timeNanos, count, value, state, attribution);
    }
}
