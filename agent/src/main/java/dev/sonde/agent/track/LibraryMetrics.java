package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Handles the hooks that feed the metrics of the library layer, and reads those. */
final class LibraryMetrics implements HookHandler {
    final Stopwatches stopwatches;

    private final HandOverTracker handOvers;
    private final Executors executors = new Executors();
    private final Throwables throwables = new Throwables();

    LibraryMetrics(List<String> metrics, HandOverTracker handOvers) {
        this.handOvers = handOvers;
        this.stopwatches = new Stopwatches(metrics, handOvers);
    }

    void preloadClasses() {
        stopwatches.preloadClasses();
        enter(Hook.EXECUTOR, this, null, 0);
        enter(Hook.THROWABLE, this, null, 0);
    }

    @Override
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int number) {
        if (hook == Hook.TIMED) {
            return stopwatches.start((String) subject);
        }
        if (hook == Hook.PARK) {
            return stopwatches.park(subject);
        }
        if (hook == Hook.THROWABLE) {
            throwables.count();
        } else {
            executors.notice(subject);
        }
        return null;
    }

    void read(Gauges out) {
        stopwatches.read(out);
        throwables.read(out);
        out.total("library.executor.wait", "", (double) handOvers.queuedNanos.sum());
        if (out.wants("library.executor.queue")) {
            out.level("library.executor.queue", (double) executors.queued());
        }
    }
}
