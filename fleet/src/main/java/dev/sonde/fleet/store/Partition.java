package dev.sonde.fleet.store;

import java.util.concurrent.TimeUnit;

/** What the rows of a segment have in common. */
record Partition(String app, String release, long day) {
    static Partition of(String app, String release, long startMillis) {
        return new Partition(app, release, TimeUnit.MILLISECONDS.toDays(startMillis));
    }

    static Partition ofSymbols(String app, String release) {
        return new Partition(app, release, -1);
    }
}
