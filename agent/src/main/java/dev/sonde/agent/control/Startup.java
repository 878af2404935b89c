package dev.sonde.agent.control;

import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Where the entry point enters the private class loader. */
public final class Startup {
    private Startup() {}

    public static void start(String options, Instrumentation instrumentation) throws IOException {
        new Listener(Options.parse(options), instrumentation).start();
    }

    /** A thread that keeps neither the host nor any of its class loaders alive, and prints nothing. */
    static Thread thread(String name, Runnable task) {
        Thread thread = new Thread(null, task, "sonde-" + name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Startup.class.getClassLoader());
        thread.setUncaughtExceptionHandler((failed, failure) -> {});
        return thread;
    }
}
