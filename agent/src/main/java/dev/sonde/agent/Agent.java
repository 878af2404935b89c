package dev.sonde.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent, and is the class loader of its private part. It reads the jar directly, since a URL class loader
 * would run whatever URL handlers the host has installed.
 */
public final class Agent extends ClassLoader {
    private static final String PRIVATE = "private/";

    /** One loader serves every attach: a native library can belong to only one, and metaspace does not grow. */
    private static @Nullable Agent loader;

    static {
        registerAsParallelCapable();
    }

    private final ZipFile jar;

    private Agent(ZipFile jar) {
        super("sonde", getPlatformClassLoader());
        this.jar = jar;
    }

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            loader().loadClass("dev.sonde.agent.control.Startup")
                    .getMethod("start", String.class, Instrumentation.class)
                    .invoke(null, options == null ? "" : options, instrumentation);
        } catch (Throwable e) {
            System.err.println("sonde: the agent did not start: " + reason(e));
        }
    }

    /**
     * The message to show for a failure. The agent's own failures are three standard exceptions whose message says it
     * all, and reflection may have wrapped them.
     */
    private static String reason(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null
                && (cause instanceof InvocationTargetException || cause instanceof ExceptionInInitializerError)) {
            cause = cause.getCause();
        }
        Class<?> kind = cause.getClass();
        boolean plain = kind == IOException.class
                || kind == IllegalArgumentException.class
                || kind == IllegalStateException.class;
        return plain && cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }

    public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
        premain(options, instrumentation);
    }

    private static synchronized Agent loader() throws IOException, URISyntaxException {
        if (loader == null) {
            var location = Agent.class.getProtectionDomain().getCodeSource().getLocation();
            loader = new Agent(new ZipFile(new File(location.toURI())));
        }
        return loader;
    }

    /**
     * A loader keeps a lock object on the host's heap for each name that it is asked for. So the agent's classes are
     * loaded without asking the parent, and without a lock: of two threads that define a class at once, one wins.
     */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.")
                || jar.getEntry(PRIVATE.concat(name.replace('.', '/')).concat(".class")) == null) {
            Class<?> defined = findLoadedClass(name);
            return defined != null ? defined : getParent().loadClass(name);
        }
        try {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        } catch (LinkageError perhapsDefinedTwice) {
            Class<?> winner = findLoadedClass(name);
            if (winner == null) {
                throw perhapsDefinedTwice;
            }
            return winner;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/').concat(".class"))) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length, Agent.class.getProtectionDomain());
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Only JNA asks for this, to unpack its native library. */
    @Override
    protected @Nullable URL findResource(String name) {
        try {
            URI location = new File(jar.getName()).toURI();
            return jar.getEntry(PRIVATE + name) == null
                    ? null
                    : URI.create("jar:" + location + "!/" + PRIVATE + name).toURL();
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = jar.getEntry(PRIVATE.concat(name));
        try {
            return entry == null ? null : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }
}
