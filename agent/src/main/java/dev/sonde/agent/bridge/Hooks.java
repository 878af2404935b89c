package dev.sonde.agent.bridge;

import org.jspecify.annotations.Nullable;

/** The agent's side of the probes. This base class is what runs while nothing is measured. */
public class Hooks {
    /** Returns the current thread's page of counters, when the table did not have it. */
    protected long[] missingPage(int page, int size) {
        return new long[size];
    }

    /** Handles a hook; a result other than null is passed to {@link #leave} when the hooked method ends. */
    protected @Nullable Object enter(int hook, Object subject, @Nullable Object detail) {
        return null;
    }

    protected void leave(Object token) {}

    protected void step(int method) {}

    protected void failed(Throwable failure) {}
}
