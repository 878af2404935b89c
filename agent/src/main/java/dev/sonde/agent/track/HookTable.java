package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Finds the handler of a hook. The host then compiles each handler by itself, and only those that it uses. One switch
 * over all hooks would be compiled as a whole, and anew for each kind of hook that first fires.
 */
@SuppressWarnings("EnumOrdinal") // The ordinal never leaves this JVM.
final class HookTable {
    private static final Hook[] HOOKS = Hook.values();

    private final @Nullable HookHandler[] handlers = new HookHandler[HOOKS.length];

    void put(Hook.Group group, HookHandler handler) {
        for (Hook hook : HOOKS) {
            if (hook.group == group) {
                handlers[hook.ordinal()] = handler;
            }
        }
    }

    /** Does nothing for a hook without a handler. */
    @Nullable
    Object enter(int ordinal, Object subject, @Nullable Object detail, int number) {
        HookHandler handler = handlers[ordinal];
        return handler == null ? null : handler.enter(HOOKS[ordinal], subject, detail, number);
    }

    @Nullable
    Object enter(Hook hook, Object subject) {
        return enter(hook.ordinal(), subject, null, 0);
    }
}
