package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.AsyncProfilerLibrary;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/** One side of the comparison. */
enum Mode {
    BARE("No agent", Integer.MAX_VALUE),
    CONTROL("No agent again, as a control", Integer.MAX_VALUE),
    FLEET("Sonde, fleet", Integer.MAX_VALUE),
    PYROSCOPE("Pyroscope's agent", Integer.MAX_VALUE),
    RECORD("Sonde, record", Integer.MAX_VALUE),
    ASYNC_PROFILER("async-profiler, CPU", 3),
    FLIGHT_RECORDER("Flight Recorder, profile", 3),
    COUNT("Sonde, record --count", 3),
    TRACING("Sonde, tracing for search", 3),
    METHOD_TIMING("JDK 25's method timing", 3);

    private static final MavenJars.Artifact PYROSCOPE_AGENT = new MavenJars.Artifact("io.pyroscope", "agent", "2.9.2");

    final String label;

    /** Later rounds run only the sides whose targets need a narrow interval. */
    private final int rounds;

    Mode(String label, int rounds) {
        this.label = label;
        this.rounds = rounds;
    }

    /** Method timing takes a list of classes, which only H2's jar gives. */
    boolean runsIn(Workload workload, int round) {
        return round < rounds && (this != METHOD_TIMING || workload == Workload.H2);
    }

    /** Method timing is so slow that it gets a twelfth of the requests, which still take longer than any other side's. */
    int share(int requests) {
        return this == METHOD_TIMING ? requests / 12 : requests;
    }

    List<String> command(CostSetup setup, Workload workload, int port) throws IOException, InterruptedException {
        List<String> java = new ArrayList<>(List.of(
                setup.tool("java"),
                "-Xms512m",
                "-Xmx512m",
                "-XX:+AlwaysPreTouch",
                "-XX:-UseDynamicNumberOfCompilerThreads",
                "--enable-native-access=ALL-UNNAMED"));
        java.addAll(flags(setup, workload));
        java.addAll(workload.arguments(setup, port));
        if (this != RECORD && this != COUNT) {
            return java;
        }
        return setup.checkout()
                .sonde(
                        "record",
                        "--out",
                        setup.folder().resolve(this + ".sonde"),
                        this == COUNT ? List.of("--count") : List.of(),
                        workload.include.isEmpty() ? List.of() : List.of("--include", workload.include),
                        "--",
                        java);
    }

    static String fleetAgent(CostSetup setup, String app) {
        return "-javaagent:" + setup.checkout().agentJar() + "=server=" + setup.collector() + ",release=1,app=" + app;
    }

    private List<String> flags(CostSetup setup, Workload workload) throws IOException, InterruptedException {
        Path file = setup.folder().resolve(this + ".jfr");
        return switch (this) {
            case BARE, CONTROL, RECORD, COUNT -> List.of();
            case FLEET ->
                List.of(fleetAgent(setup, workload.name())
                        + (workload.include.isEmpty() ? "" : ",include=" + workload.include));
            case PYROSCOPE ->
                List.of(
                        "-javaagent:" + setup.jar(PYROSCOPE_AGENT),
                        "-Dpyroscope.application.name=pyroscope",
                        "-Dpyroscope.format=jfr",
                        "-Dpyroscope.server.address=" + setup.collector());
            case ASYNC_PROFILER ->
                List.of("-agentpath:" + AsyncProfilerLibrary.in(setup.folder()) + "=start,event=cpu,file=" + file);
            case FLIGHT_RECORDER -> List.of("-XX:StartFlightRecording:settings=profile,filename=" + file);
            case TRACING ->
                List.of(
                        "-javaagent:" + setup.checkout().agentJar(),
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+DebugNonSafepoints");
            case METHOD_TIMING ->
                List.of("-XX:StartFlightRecording:filename=" + file + ",method-timing=" + classesOfH2());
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
