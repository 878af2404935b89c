package dev.sonde.app;

/** How a running operation tells its caller what it does, and learns that the caller wants it to stop. */
public interface Progress {
    /** For a caller that wants only the result. */
    Progress NONE = new Progress() {};

    /** A step that has begun or ended. */
    default void step(String text) {}

    /** A step that only a caller who asked for more wants to hear of. */
    default void detail(String text) {}

    /** Whether the caller asked for more, so that long lists of warnings should not be cut short. */
    default boolean isVerbose() {
        return false;
    }

    /** Where the present step stands. The next message replaces it. */
    default void status(String text) {}

    /** A warning, as soon as it is known, so that a later failure cannot lose it. The answer repeats those about its result. */
    default void warn(String text) {}

    /** Whether the operation should end now, with the results that it has. */
    default boolean stopRequested() {
        return false;
    }

    /**
     * Begins a stretch in which the operation heeds {@link #stopRequested}. Outside such a stretch it has no partial
     * result to give, so Ctrl-C may simply end the process.
     */
    default Stoppable stoppable() {
        return () -> {};
    }

    /** Closing it ends the stretch. */
    interface Stoppable extends AutoCloseable {
        @Override
        void close();
    }
}
