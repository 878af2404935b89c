package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** A statement, or a route of another server. There is one object for each text. */
final class Callee {
    /** A line that makes one call in fifty has shown itself by then in 99 of 100 cases. */
    private static final int SETTLING_WALKS = 256;

    final boolean http;
    final String text;

    /** For the owners for which no stack walk was drawn. */
    volatile @Nullable StackTraceElement lastSite;

    /** The sum of the owner that called it last, which mostly calls it next too. */
    volatile @Nullable OutcallSum lastSum;

    /** Whether it was called, or a statement of the host is prepared with it, as of the batch that is being drained. */
    boolean inUse;

    /** The stack walks that found a line, and whether they found more than one. A race loses a count. */
    private int walks;

    private volatile boolean hasSeveralSites;

    Callee(boolean http, String text) {
        this.http = http;
        this.text = text;
    }

    void foundAt(StackTraceElement site) {
        StackTraceElement last = lastSite;
        if (last != null && !last.equals(site)) {
            hasSeveralSites = true;
        }
        walks = Math.min(SETTLING_WALKS, walks + 1);
        lastSite = site;
    }

    /** Whether many walks have all found the same line. */
    boolean hasOneSite() {
        return walks == SETTLING_WALKS && !hasSeveralSites;
    }
}
