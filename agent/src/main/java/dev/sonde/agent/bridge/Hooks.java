package dev.sonde.agent.bridge;

import org.jspecify.annotations.Nullable;

/** The agent's side of the probes. This base class is what runs while nothing is measured. */
public class Hooks {
    /**
     * Counts the failures in which there was not enough stack or heap even to call {@link #failed}. Threads may race on
     * it.
     */
    protected int unhandledFailures;

    /**
     * Counts a call that the probe could not. Returns its class's page, or null if there is no room for it and the
     * method's branches go uncounted.
     */
    protected long @Nullable [] missed(int page, int size, int index) {
        return null;
    }

    /** Handles a hook; a result other than null is passed to {@link #leave} when the hooked method ends. */
    protected @Nullable Object enter(int hook, Object subject, @Nullable Object detail, int number) {
        return null;
    }

    /** The same for the hook around a statement, which an embedded database passes every few microseconds. */
    protected @Nullable Object execute(Object statement, @Nullable String sql) {
        return null;
    }

    protected void leave(Object token) {}

    protected void step(int method) {}

    protected void failed(Throwable failure) {}
}
