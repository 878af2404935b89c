package dev.sonde.agent.control;

import dev.sonde.agent.fleet.FleetOptions;
import dev.sonde.agent.fleet.Instance;
import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.ScratchFolder;
import dev.sonde.agent.resources.ThreadRoom;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.sample.Sampler;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleFinder;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where the entry point enters the private class loader. */
public final class Startup {
    /** How long a listener waits before it accepts again, when the host is out of descriptors or threads. */
    static final long ACCEPT_AGAIN_NANOS = 100_000_000;

    /** The host's start waits this long for abandoned folders to be removed. In a huge folder that goes on beside it. */
    private static final long SWEEP_MILLIS = 50;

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
        ThreadRoom.require();
        loadModules(instrumentation);
        if (given.has("server")) {
            UnsafeStandIn.define(instrumentation);
            FleetOptions fleet = FleetOptions.of(given, System.getenv());
            reserve(instrumentation);
            AgentThreads.create("load", Startup::loadSampler).start();
            Instance.start(
                    fleet,
                    instrumentation,
                    Bridge.classFile("dev/sonde/agent/control/Measurement"),
                    AgentThreads::create);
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

    private static void loadSampler() {
        WritableFolders places = WritableFolders.after(List.of());
        Sampler.preload(places);
        ScratchFolder.removeAbandoned(places);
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
                if (ModuleFinder.ofSystem().find(name).isEmpty()) {
                    throw new IllegalStateException("this Java runtime lacks the module " + name
                            + "; give jlink --add-modules java.instrument,java.logging,jdk.management");
                }
                Map<String, Set<Module>> exports = Map.of("jdk.internal.module", Set.of(Startup.class.getModule()));
                instrumentation.redefineModule(
                        Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, name);
            }
        }
    }

    /** The places for the agent's files, the given ones first. What killed JVMs have left there is removed. */
    static WritableFolders placesOf(List<String> folders) {
        List<Path> preferred = new ArrayList<>();
        for (String folder : folders) {
            preferred.add(Path.of(folder));
        }
        WritableFolders places = WritableFolders.after(preferred);
        Thread sweep = AgentThreads.create("sweep", () -> ScratchFolder.removeAbandoned(places));
        sweep.start();
        try {
            sweep.join(SWEEP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return places;
    }

    /** Serves a tool on a thread of its own. If the host can start no more threads, this hangs up and returns false. */
    static boolean startOrClose(Runnable serving, SocketChannel channel) throws IOException {
        try {
            AgentThreads.create("control", serving).start();
            return true;
        } catch (OutOfMemoryError outOfThreads) {
            channel.close();
            return false;
        }
    }
}
