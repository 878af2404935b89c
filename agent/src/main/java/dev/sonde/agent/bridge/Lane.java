package dev.sonde.agent.bridge;

/** Where one platform thread's probes count at present. Only that thread reads it. */
public class Lane {
    protected static final long[] NO_COUNTERS = new long[0];

    final long threadId;

    /** The counters of hot methods, if the thread's id is too large for the bridge's table. */
    long[] hot = NO_COUNTERS;

    /** For counting flow: one page for each woven class. */
    long[][] pages = new long[0][];

    protected Lane(long threadId) {
        this.threadId = threadId;
    }

    /** Another thread may call it too, with {@link #NO_COUNTERS}. */
    protected final void countHotOn(long[] next) {
        Probes.showHot(this, next);
    }

    protected final void countOn(long[][] next) {
        if (next != pages) {
            pages = next;
            Probes.show(threadId, next);
        }
    }
}
