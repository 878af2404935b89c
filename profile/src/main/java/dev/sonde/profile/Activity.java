package dev.sonde.profile;

import java.util.Locale;

/** What a thread does for a use case. */
public enum Activity {
    CPU,
    LOCKS,
    /** Stopped for a collection, or at another safepoint. */
    GC,
    DATABASE,
    IO,
    /** Waiting for a thread, a carrier or a pooled connection. */
    QUEUEING,
    /** Asleep, or waiting for another thread. */
    WAITING,
    /** Ready to run, and without a processor. */
    RUNQUEUE,
    /** Asleep, or waiting for a lock, a socket or a file, on a thread that serves many connections. */
    BLOCKED_LOOP;

    /** Its name in files and in JSON. */
    public String word() {
        return this == BLOCKED_LOOP ? "blockedLoop" : name().toLowerCase(Locale.ROOT);
    }
}
