package dev.sonde.app.traffic;

import dev.sonde.record.target.Target;
import java.util.function.Supplier;

/** The target of a search or a replay, which a restart replaces. */
public final class RestartableTarget implements AutoCloseable {
    private final Supplier<Target> open;
    private Target current;
    private boolean closed;

    public RestartableTarget(Supplier<Target> open) {
        this.open = open;
        this.current = open.get();
    }

    public Target current() {
        return current;
    }

    public void restart() {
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
