package dev.sonde.app.method;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls a method with the body of each POST, and answers a GET with how it does that. It runs on the user's class path, so it is one class that needs
 * only the JDK. A {@code byte[]} travels as text with one character for each byte.
 */
public final class MethodServer implements HttpHandler {
    private final Properties description = new Properties();
    private @Nullable Method method;
    private @Nullable Object receiver;

    private MethodServer(String name) {
        try {
            find(name);
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            description.setProperty("error", "the class " + e.getMessage() + " is not on --classpath");
        } catch (NoSuchMethodException e) {
            description.setProperty(
                    "error",
                    "it is not static, and its class has neither a constructor without arguments nor a builder()");
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            description.setProperty(
                    "error",
                    e.getCause() == null
                            ? String.valueOf(e.getMessage())
                            : e.getCause().toString());
        }
    }

    /** The arguments are the port and the method. */
    public static void main(String[] arguments) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        MethodServer handler = new MethodServer(arguments[1]);
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", handler);
        server.start();
    }

    private void find(String name) throws ReflectiveOperationException {
        int dot = name.lastIndexOf('.');
        Class<?> owner = load(name.substring(0, dot));
        Method found = Stream.of(String.class, CharSequence.class, byte[].class)
                .flatMap(type -> Stream.concat(
                                Arrays.stream(owner.getDeclaredMethods()), Arrays.stream(owner.getMethods()))
                        .filter(one -> one.getName().equals(name.substring(dot + 1))
                                && Arrays.equals(one.getParameterTypes(), new Class<?>[] {type})))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "its class has no method of that name with one String or byte[] argument"));
        if (Modifier.isPrivate(found.getModifiers()) || owner.getCanonicalName() == null) {
            throw new IllegalArgumentException("it is private, so no test could call it");
        }
        found.setAccessible(true);
        description.setProperty("package", owner.getPackageName());
        description.setProperty("receiver", Modifier.isStatic(found.getModifiers()) ? "" : create(owner));
        description.setProperty("owner", owner.getCanonicalName());
        description.setProperty("bytes", Boolean.toString(found.getParameterTypes()[0] == byte[].class));
        method = found;
    }

    /** A nested class may be written with dots. */
    private static Class<?> load(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            String nested = name.replaceFirst("(\\p{Lu}[^.]*)\\.", "$1\\$");
            if (nested.equals(name)) {
                throw e;
            }
            return load(nested);
        }
    }

    /** Returns the same in Java. */
    private String create(Class<?> owner) throws ReflectiveOperationException {
        for (var constructor : owner.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0 && !Modifier.isPrivate(constructor.getModifiers())) {
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
                return "new " + owner.getCanonicalName() + "()";
            }
        }
        Method builder = owner.getMethod("builder");
        receiver = builder.getReturnType().getMethod("build").invoke(builder.invoke(null));
        return owner.getCanonicalName() + ".builder().build()";
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (method == null || exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(200, 0);
                description.store(exchange.getResponseBody(), null);
                return;
            }
            String text = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int status = 204;
            try {
                method.invoke(
                        receiver,
                        method.getParameterTypes()[0] == byte[].class ? (Object) text.getBytes(ISO_8859_1) : text);
            } catch (InvocationTargetException | IllegalAccessException e) {
                status = e.getCause() instanceof Exception ? 422 : 500;
                description.putIfAbsent("thrown", String.valueOf(e.getCause()));
            }
            exchange.sendResponseHeaders(status, -1);
        }
    }
}
