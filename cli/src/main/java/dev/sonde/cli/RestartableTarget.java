package dev.sonde.cli;

import dev.sonde.record.target.Target;
import java.util.function.Supplier;

/** The target of a search or a replay, which a restart replaces. */
final class RestartableTarget implements AutoCloseable {
    private final Supplier<Target> open;
    private Target current;
    private boolean closed;

    RestartableTarget(Supplier<Target> open) {
        this.open = open;
        this.current = open.get();
    }

    Target current() {
        return current;
    }

    void restart() {
        close();
        current = open.get();
        closed = false;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            current.close();
        }
    }
}
