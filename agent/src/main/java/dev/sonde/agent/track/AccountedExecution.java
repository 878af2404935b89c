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

    /** Whether its name lacks some word of its route, which a router may yet declare. */
    boolean isMasked();

    /** Its request has got the name of its route. */
    void rename(String route);

    /** The class of the status is 1 to 5, 0 for a connection that closed first, or -1 for none. */
    void returns(long latencyNanos, int statusClass);

    /** Its request is over, but the answer was not seen. */
    void unanswered();

    /** It turned out to be no execution of its own. */
    void cancel();

    /** Whether nothing is collected of it at present. */
    boolean isWithheld();

    void tag(String name, String value);
}
