package dev.sonde.agent.track;

import java.util.concurrent.atomic.LongAdder;

/** Counts the Throwables that the host constructs. It runs inside their constructors, so it must construct none itself. */
final class Throwables {
    private final LongAdder constructed = new LongAdder();

    /** The agent's own threads are not the application's. */
    void count() {
        if (!Thread.currentThread().getName().startsWith("sonde-")) {
            constructed.increment();
        }
    }

    void read(Gauges out) {
        out.total("library.exceptions", "", (double) constructed.sum());
    }
}
