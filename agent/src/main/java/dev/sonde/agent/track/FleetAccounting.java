package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** Keeps a fleet's account of executions, in place of the tracker's own totals. It is called on the host's threads. */
public interface FleetAccounting {
    /** {@code outer} is the execution that the thread worked for until now. */
    AccountedExecution begin(String useCase, boolean overHttp, @Nullable AccountedExecution outer);

    /** Says that the words of this path are the application's own, and no user's data. */
    void declare(String path);

    /** The route without the parts that may be a user's data. */
    String template(String route);

    /** A new table for a thread outside all use cases, or null while such work is not measured. */
    @Nullable
    Steps borrowOutside();
}
