package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** A statement, or a route of another server. There is one object for each text. */
final class Callee {
    final boolean http;
    final String text;

    /** For the owners for which no stack walk was drawn. */
    volatile @Nullable StackTraceElement lastSite;

    /** The sum of the owner that called it last, which mostly calls it next too. */
    volatile @Nullable OutcallSum lastSum;

    /** Whether it was called, or a statement of the host is prepared with it, as of the batch that is being drained. */
    boolean inUse;

    Callee(boolean http, String text) {
        this.http = http;
        this.text = text;
    }
}
