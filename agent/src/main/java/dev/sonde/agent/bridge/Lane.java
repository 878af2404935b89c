package dev.sonde.agent.bridge;

/** Where one platform thread's probes count at present. Only that thread reads or changes it. */
public class Lane {
    final long threadId;

    /** One page for each woven class: two counters a method, calls and then branches. */
    long[][] pages = new long[0][];

    protected Lane(long threadId) {
        this.threadId = threadId;
    }

    protected final long[][] pages() {
        return pages;
    }

    protected final void countOn(long[][] next) {
        if (next != pages) {
            pages = next;
            Probes.show(threadId, next);
        }
    }
}
