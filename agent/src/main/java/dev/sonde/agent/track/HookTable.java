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

    private final @Nullable HookHandler[] byGroup = new HookHandler[Hook.Group.values().length];

    void put(Hook.Group group, HookHandler handler) {
        byGroup[group.ordinal()] = handler;
    }

    /** Does nothing for a hook without a handler. */
    @Nullable
    Object enter(int ordinal, Object subject, @Nullable Object detail, int number) {
        Hook hook = HOOKS[ordinal];
        HookHandler handler = byGroup[hook.group.ordinal()];
        return handler == null ? null : handler.enter(hook, subject, detail, number);
    }

    @Nullable
    Object enter(Hook hook, Object subject) {
        return enter(hook.ordinal(), subject, null, 0);
    }
}
