package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;

/**
 * Tells whether a thread is inside an outcall. Where one call wraps another, as a pool's does a driver's, the outer
 * counts. A thread's state is the one number in an array, which is the JDK's and so keeps no class of the agent alive.
 */
final class OutcallNesting {
    static final int OUTSIDE = 0;
    static final int INSIDE = 1;

    /** Inside a statement whose text only the driver's call within it may know. */
    static final int UNNAMED = 2;

    /** That call did know it. */
    static final int NAMED_WITHIN = 3;

    /** An outcall that is counted elsewhere, and keeps the calls within it from being taken for others. */
    static final class Scope {
        private final int[] state;

        Scope(int[] state) {
            this.state = state;
            state[0] = INSIDE;
        }

        void end() {
            state[0] = OUTSIDE;
        }
    }

    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find a call of the last one.
    private final ThreadLocal<int[]> ofVirtualThread = ThreadLocal.withInitial(() -> new int[1]);

    /** What the agent's own threads call is not the host's doing. */
    static int[] initialState(Thread platformThread) {
        return new int[] {platformThread.getName().startsWith("sonde-") ? INSIDE : OUTSIDE};
    }

    /** The lane must be the calling thread's. A virtual thread may change its lane in the middle of a call. */
    @SuppressWarnings("ReferenceEquality") // Threads may override equals.
    int[] stateOn(ThreadLane lane) {
        return Thread.currentThread() == Carrier.current() ? lane.outcallState : ofVirtualThread.get();
    }
}
