package dev.sonde.agent.track;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls getters of the host's objects, whose classes the agent cannot link against. */
final class Reflection {
    private static final ClassValue<Map<String, Method>> GETTERS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            return new ConcurrentSkipListMap<>();
        }
    };

    private static final ClassValue<Set<String>> NAMES = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            try {
                return Arrays.stream(type.getMethods()).map(Method::getName).collect(Collectors.toSet());
            } catch (LinkageError absentOptionalType) {
                return Set.of();
            }
        }
    };

    private Reflection() {}

    static boolean has(Object target, String method) {
        return NAMES.get(target.getClass()).contains(method);
    }

    static @Nullable Object call(@Nullable Object target, String name, String... arguments)
            throws ReflectiveOperationException {
        if (target == null) {
            return null;
        }
        Map<String, Method> known = GETTERS.get(target.getClass());
        Method method = known.get(name);
        if (method == null) {
            method = find(target.getClass(), name, arguments.length);
            known.put(name, method);
        }
        return method.invoke(target, (Object[]) arguments);
    }

    /** Finds the method in a type that anyone may call: the request's own class is often hidden in its module. */
    private static Method find(Class<?> start, String name, int strings) throws NoSuchMethodException {
        Class<?>[] parameters = strings == 0 ? new Class<?>[0] : new Class<?>[] {String.class};
        Deque<Class<?>> types = new ArrayDeque<>(List.of(start));
        for (Class<?> type = types.poll(); type != null; type = types.poll()) {
            try {
                Method method = type.getMethod(name, parameters);
                Class<?> owner = method.getDeclaringClass();
                if (Modifier.isPublic(owner.getModifiers()) && owner.getModule().isExported(owner.getPackageName())) {
                    return method;
                }
                types.addAll(List.of(type.getInterfaces()));
                if (type.getSuperclass() != null) {
                    types.add(type.getSuperclass());
                }
            } catch (NoSuchMethodException absent) {
                // Nor will its supertypes have it; the other types in the queue may.
            }
        }
        throw new NoSuchMethodException(start.getName() + "." + name);
    }
}
