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
    WAITING;

    /** Its name in files and in JSON. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
