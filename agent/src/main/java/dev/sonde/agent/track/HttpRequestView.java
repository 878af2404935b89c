package dev.sonde.agent.track;

import dev.sonde.agent.weave.Hook;
import dev.sonde.wire.Protocol;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Reads a server's request object by reflection, since its classes belong to the host and may be shaded. */
record HttpRequestView(Hook server, Object request) {
    private static final ClassValue<Map<String, Method>> GETTERS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            return new ConcurrentSkipListMap<>();
        }
    };

    /** The number in Sonde's own header, or 0. */
    long requestNumber() throws ReflectiveOperationException {
        Object value = switch (server) {
            case SERVLET -> call(request, "getHeader", Protocol.REQUEST_HEADER);
            case JETTY -> call(call(request, "getHeaders"), "get", Protocol.REQUEST_HEADER);
            default -> call(call(request, "getRequestHeaders"), "getFirst", Protocol.REQUEST_HEADER);
        };
        try {
            return value == null ? 0 : Long.parseLong(value.toString());
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    String method() throws ReflectiveOperationException {
        return String.valueOf(call(request, server == Hook.JDK_HTTP ? "getRequestMethod" : "getMethod"));
    }

    String path() throws ReflectiveOperationException {
        return String.valueOf(
                switch (server) {
                    case SERVLET -> call(request, "getRequestURI");
                    case JETTY -> call(call(request, "getHttpURI"), "getPath");
                    default -> call(call(request, "getRequestURI"), "getRawPath");
                });
    }

    private static @Nullable Object call(@Nullable Object target, String name, String... arguments)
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
