package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Handles a few related hooks, on the host's threads. */
interface HookHandler {
    /** A result other than null is a token for {@link Tracker#leave}, which gets it when the hooked method ends. */
    @Nullable
    Object enter(Hook hook, Object subject, @Nullable Object detail, int number);
}
