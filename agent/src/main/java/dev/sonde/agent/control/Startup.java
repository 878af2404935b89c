package dev.sonde.agent.control;

import dev.sonde.agent.fleet.FleetOptions;
import dev.sonde.agent.fleet.Instance;
import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.sample.Sampler;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where the entry point enters the private class loader. */
public final class Startup {
    private static final long LIBRARY_MILLIS = 2000;

    private Startup() {}

    public static void start(String options, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException, InterruptedException {
        GivenOptions given = new GivenOptions(options);
        if (given.flag("skipBuildTools") && BuildTools.onlyBuilds(System.getProperty("sun.java.command", ""))) {
            return;
        }
        if (Stream.of("server", "file", "port").filter(given::has).count() > 1) {
            throw new IllegalArgumentException("the options server, file and port exclude one another");
        }
        loadModules(instrumentation);
        if (given.has("server")) {

            UnsafeStandIn.define(instrumentation);
            FleetOptions fleet = FleetOptions.of(given, System.getenv());
            reserve(instrumentation);
            Thread library = thread("load", Sampler::preload);
            library.start();
            Instance.start(
                    fleet, instrumentation, Bridge.classFile("dev/sonde/agent/control/Measurement"), Startup::thread);
            library.join(LIBRARY_MILLIS);
        } else if (given.has("file")) {
            UnsafeStandIn.define(instrumentation);
            reserve(instrumentation);
            new Journal(given).start(instrumentation);
        } else if (given.has("port")) {
            new ControlPort(given, System.getenv(), instrumentation).start();
        } else {
            new Listener(Options.of(given), instrumentation).start();
        }
    }

    private static void reserve(Instrumentation instrumentation) throws IOException, IllegalAccessException {
        if (!Connection.reserve()) {
            throw new IllegalStateException("Sonde is measuring this JVM already");
        }
        Bridge.install(instrumentation);
    }

    /**
     * A host that starts with {@code -m} has only the modules that it requires. This adds the agent's in the way the JVM
     * adds {@code java.instrument} on attach: protobuf needs the first, and the thread meters the last.
     */
    private static void loadModules(Instrumentation instrumentation) throws ReflectiveOperationException {
        for (String name : List.of("java.logging", "jdk.management")) {
            if (ModuleLayer.boot().findModule(name).isEmpty()) {
                Map<String, Set<Module>> exports = Map.of("jdk.internal.module", Set.of(Startup.class.getModule()));
                instrumentation.redefineModule(
                        Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, name);
            }
        }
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
