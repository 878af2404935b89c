package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.AsyncProfilerLibrary;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.programs.Compilation;
import dev.sonde.benchmarks.programs.VirtualThreadServer;
import dev.sonde.benchmarks.programs.WorkServer;
import dev.sonde.examples.ExampleShop;
import dev.sonde.examples.MavenJars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one JVM of a workload is started in a mode.
 *
 * @param instance a name that no other JVM of this run has
 */
record HostCommand(
        CostSetup setup, Services services, Workload workload, Mode mode, Path folder, String instance, int port) {
    private static final MavenJars.Artifact PYROSCOPE_AGENT = new MavenJars.Artifact("io.pyroscope", "agent", "2.9.2");

    Path file(String suffix) {
        return folder.resolve(instance + suffix);
    }

    /** Later instances share an application. Each is a cohort of its own, so that its uploads can be checked. */
    String app() {
        return mode.kind() == Mode.Kind.FIRST ? instance : mode.name();
    }

    List<String> words() throws IOException, InterruptedException {
        List<String> java = new ArrayList<>(List.of(
                setup.tool("java"),
                "-Xms512m",
                "-Xmx512m",
                // The resident set then does not depend on when collections came.
                "-XX:+AlwaysPreTouch",
                // HotSpot drops a queued method that has not run for 50 ms, which would be all of them between turns.
                "-XX:TieredCompileTaskTimeout=5000",
                "-XX:-UseDynamicNumberOfCompilerThreads",
                "--enable-native-access=ALL-UNNAMED"));
        java.addAll(setup.jvmFlags());
        java.addAll(profilerFlags());
        for (String flag : mode.jvmFlags()) {
            java.add(flag.replace(
                            "ASYNC_PROFILER", AsyncProfilerLibrary.in(folder).toString())
                    .replace("OUTPUT", file(".jfr").toString()));
        }
        java.addAll(program());
        return mode.kind().isRecord() ? record("--", java) : java;
    }

    /** The command of {@code sonde record} with this mode's arguments, for a target. */
    List<String> record(Object... target) {
        List<Object> arguments = new ArrayList<>(List.of("record", "--out", file(".sonde"), mode.options()));
        if (mode.kind() == Mode.Kind.COUNT) {
            arguments.add("--count");
        }
        workload.includes().forEach(include -> arguments.add(List.of("--include", include)));
        arguments.addAll(List.of(target));
        return setup.sonde(mode).sonde(arguments.toArray());
    }

    private List<String> profilerFlags() throws IOException, InterruptedException {
        String agent = "-javaagent:" + setup.sonde(mode).agentJar();
        return switch (mode.kind()) {
            case NONE, CONTROL, RECORD, COUNT -> List.of();
            case FLEET, FIRST ->
                List.of(agent + "=server=" + services.collector(mode).url() + ",release=1,app=" + app() + ",cohort="
                        + instance
                        + Stream.concat(
                                        workload.includes().stream().map(include -> "include=" + include),
                                        mode.options().stream())
                                .map(option -> "," + option)
                                .collect(Collectors.joining()));
            case TRACING -> List.of(agent, "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");
            case IDLE -> List.of(agent);
            case ATTACH -> List.of("-Xlog:safepoint:file=" + file(".safepoints") + ":timemillis:filecount=0");
            case PYROSCOPE ->
                List.of(
                        "-javaagent:" + setup.jar(PYROSCOPE_AGENT),
                        "-Dpyroscope.application.name=pyroscope",
                        "-Dpyroscope.format=jfr",
                        "-Dpyroscope.server.address=" + services.pyroscopeUrl(instance));
            case ASYNC_PROFILER ->
                List.of("-agentpath:" + AsyncProfilerLibrary.in(folder) + "=start,event=cpu,file=" + file(".jfr"));
            case JFR -> List.of("-XX:StartFlightRecording:settings=profile,filename=" + file(".jfr"));
            case METHOD_TIMING ->
                List.of("-XX:StartFlightRecording:filename=" + file(".jfr") + ",method-timing=" + classesOfH2());
        };
    }

    private List<String> program() throws IOException, InterruptedException {
        String own = Checkout.home(WorkServer.class) + File.pathSeparator;
        String number = Integer.toString(port);
        return switch (workload) {
            case H2 ->
                List.of("-cp", own + Checkout.home(org.h2.Driver.class), WorkServer.class.getName(), number, "h2");
            case THREADS ->
                List.of("-cp", Checkout.home(WorkServer.class).toString(), VirtualThreadServer.class.getName(), number);
            // The compiled package refers to the rest of its library.
            case JAVAC ->
                List.of(
                        "-cp",
                        own + Checkout.home(MavenJars.class) + File.pathSeparator + setup.jar(Compilation.CLASSES),
                        WorkServer.class.getName(),
                        number,
                        setup.jar(Compilation.SOURCES).toString());
            case SHOP ->
                List.of(
                        "-jar",
                        new ExampleShop(setup.checkout().root().resolve("support/shop"))
                                .jar()
                                .toString(),
                        "--server.port=" + port,
                        "--spring.profiles.active=postgres",
                        "--spring.datasource.url=" + services.shopDatabaseUrl(),
                        "--spring.sql.init.mode=never",
                        "--server.servlet.session.timeout=1h");
            case WEBFLUX ->
                List.of("-Dport=" + port, "-cp", WebFluxApp.classPath(setup.checkout()), WebFluxApp.MAIN_CLASS);
        };
    }

    private static String classesOfH2() throws IOException {
        try (JarFile jar = new JarFile(Checkout.home(org.h2.Driver.class).toFile())) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith("org/h2/") && name.endsWith(".class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                    .collect(Collectors.joining(";"));
        }
    }
}
