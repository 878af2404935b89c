package dev.sonde.agent.framework;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value from an object of the host, whose classes the agent cannot link against and which may be shaded. It
 * follows a path of public methods or of fields, each looked up once for a class. Where a version lacks a step, the value
 * is null.
 */
public final class Getter {
    private static final List<Class<?>> ARGUMENT_TYPES = List.of(String.class, CharSequence.class, Object.class);

    private final String[] path;
    private final boolean takesArgument;

    /** The handles of a class, by their place in the path. They are the JDK's objects, and keep no agent class alive. */
    private final ClassValue<Object[]> handles = new ClassValue<>() {
        @Override
        protected Object[] computeValue(Class<?> type) {
            return new Object[path.length];
        }
    };

    private Getter(String[] path, boolean takesArgument) {
        this.path = path;
        this.takesArgument = takesArgument;
    }

    public static Getter of(String... path) {
        return new Getter(path, false);
    }

    /** The last method of the path takes a name. */
    public static Getter byName(String... path) {
        return new Getter(path, true);
    }

    public @Nullable Object get(@Nullable Object start) {
        return get(start, null);
    }

    public @Nullable Object get(@Nullable Object start, @Nullable CharSequence name) {
        Object value = start;
        for (int step = 0; step < path.length && value != null; step++) {
            boolean withName = takesArgument && step == path.length - 1;
            Object[] known = handles.get(value.getClass());
            if (known[step] == null) {
                known[step] = find(value.getClass(), path[step], withName);
            }
            if (!(known[step] instanceof MethodHandle handle)) {
                return null;
            }
            try {
                value = withName ? handle.invokeExact(value, (Object) name) : handle.invokeExact(value);
            } catch (RuntimeException | Error unchecked) {
                throw unchecked;
            } catch (Throwable checked) {
                throw new IllegalStateException(checked);
            }
        }
        return value;
    }

    public @Nullable String text(@Nullable Object start) {
        return Objects.toString(get(start), null);
    }

    /** The value as a number, or -1. */
    public int number(@Nullable Object start) {
        return get(start) instanceof Integer number ? number : -1;
    }

    /** Returns a handle, or the name if there is none. A class is often hidden in its module while its interface is not. */
    private static Object find(Class<?> start, String name, boolean withName) {
        try {
            Deque<Class<?>> types = new ArrayDeque<>(List.of(start));
            for (Class<?> type = types.poll(); type != null; type = types.poll()) {
                Method method = methodOf(type, name, withName);
                if (method != null && method.trySetAccessible()) {
                    return generic(MethodHandles.lookup().unreflect(method));
                }
                if (method != null) {
                    types.addAll(List.of(type.getInterfaces()));
                    types.add(Objects.requireNonNullElse(type.getSuperclass(), Object.class));
                }
            }
            for (Class<?> type = start; type != null && !withName; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getName().equals(name) && field.trySetAccessible()) {
                        return generic(MethodHandles.lookup().unreflectGetter(field));
                    }
                }
            }
            return name;
        } catch (IllegalAccessException | LinkageError absentOptionalType) {
            return name;
        }
    }

    private static MethodHandle generic(MethodHandle handle) {
        return handle.asType(handle.type().generic());
    }

    private static @Nullable Method methodOf(Class<?> type, String name, boolean withName) {
        for (int i = 0; i < (withName ? ARGUMENT_TYPES.size() : 1); i++) {
            try {
                return withName ? type.getMethod(name, ARGUMENT_TYPES.get(i)) : type.getMethod(name);
            } catch (NoSuchMethodException absent) {
                // The next type of argument may fit.
            }
        }
        return null;
    }
}
