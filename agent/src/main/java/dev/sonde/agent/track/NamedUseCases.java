package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Handles the hooks at which the application names a use case, by a method, a path or the API, and the API's tags. */
final class NamedUseCases implements HookHandler {
    /** The listeners, scheduled methods and tests that have run. */
    final Set<String> entryMethods = new ConcurrentSkipListSet<>();

    private final HandOverTracker handOvers;

    /** Null if only a search's requests count. */
    private final @Nullable UseCases useCases;

    NamedUseCases(HandOverTracker handOvers, @Nullable UseCases useCases) {
        this.handOvers = handOvers;
        this.useCases = useCases;
    }

    @Override
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int number) {
        if (hook == Hook.CLOSE) {
            if (subject instanceof ExecutionSegment segment) {
                handOvers.end(segment);
            }
            return null;
        }
        if (hook == Hook.MOUNTS_PATH) {
            if (useCases != null && subject instanceof String path) {
                useCases.declare(path);
            }
            return null;
        }
        String name = (String) subject;
        if (hook == Hook.TAG) {
            handOvers.tag(name, String.valueOf(detail));
            return null;
        }
        if (hook != Hook.NAMED) {
            entryMethods.add(name);
        }
        if (useCases == null) {
            return null;
        }
        return hook == Hook.LISTENER ? handOvers.beginDelivery(name, useCases) : handOvers.beginNamed(name, useCases);
    }
}
