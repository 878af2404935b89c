package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** One execution, as a {@link FleetAccounting} sees it. */
public interface AccountedExecution {
    /** What a span that ends now is tagged with. */
    long owner();

    /** Says that there was no room for one of its spans. */
    void losesSpan(long startNanos, long endNanos);

    /** A new table for one of its segments, or null if it is not measured. */
    @Nullable
    Steps borrow();

    void handsOver();

    void returns(long latencyNanos);

    /** Whether nothing is collected of it at present. */
    boolean isWithheld();

    void tag(String name, String value);
}
