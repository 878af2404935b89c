package dev.sonde.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Handles a signal through {@code sun.misc.Signal}. A shutdown hook could not see a second signal or keep the exit
 * code. The class is reached by reflection because javac's warning about it cannot be suppressed.
 */
final class Signals {
    private Signals() {}

    /** Returns what puts the earlier handler back. */
    static Runnable handle(String name, Runnable action) {
        try {
            Class<?> signalType = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Method handle = signalType.getMethod("handle", signalType, handlerType);
            Object signal = signalType.getConstructor(String.class).newInstance(name);
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object handler = MethodHandleProxies.asInterfaceInstance(
                    handlerType, MethodHandles.dropArguments(run, 0, signalType));
            Object earlier = handle.invoke(null, signal, handler);
            return () -> {
                try {
                    handle.invoke(null, signal, earlier);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            };
        } catch (InvocationTargetException e) {
            // Under -Xrs the JVM leaves signals to the system.
            return () -> {};
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
