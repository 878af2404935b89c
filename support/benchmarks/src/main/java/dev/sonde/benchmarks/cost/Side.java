package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.benchmarks.measure.ResidentSet;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.common.stats.Quantiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One JVM of a round, with its clients, from its launch to its {@link Cost}. One thread at a time may use it. */
final class Side implements AutoCloseable {
    private static final Pattern LIVE_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");
    private static final Duration EXIT_LIMIT = Duration.ofSeconds(60);

    final HostCommand command;
    private final Mode mode;
    private final ChildProcess process;
    private final OptionalLong toolPid;
    private final List<Cost.Window> windows = new ArrayList<>();
    private final List<Map<String, Double>> idleSeconds = new ArrayList<>();
    private final long launchNanos;
    private long pid;
    private @Nullable Load load;
    private @Nullable Tracing tracing;
    private CpuReading last;
    private long ownNanos;
    private double startMillis = Double.NaN;
    private double residentBytes = Double.NaN;
    private double toolBytes = Double.NaN;

    /** Launches the JVM, and does not wait for it. */
    Side(HostCommand command) throws IOException, InterruptedException {
        this.command = command;
        this.mode = command.mode();
        List<String> words = command.words();
        OptionalLong collector = mode.kind().isFleet()
                ? OptionalLong.of(command.services().collector(mode).process().pid())
                : OptionalLong.empty();
        long collectorNanos = collector.isPresent() ? CpuReading.nanosOf(collector.getAsLong()) : 0;
        launchNanos = System.nanoTime();
        last = new CpuReading(launchNanos, 0, Map.of(), collectorNanos);
        process = ChildProcess.start(words, command.file(".log"));
        toolPid = mode.kind().isRecord() ? OptionalLong.of(process.pid()) : collector;
    }

    /** Returns when the JVM has answered a request. */
    void awaitStart() throws IOException, InterruptedException, ExecutionException {
        process.awaitPort(command.port());
        pid = mode.kind().isRecord()
                ? process.handle().children().findFirst().orElseThrow().pid()
                : process.pid();
        if (mode.kind() == Mode.Kind.TRACING) {
            tracing = new Tracing(command, pid);
        }
        load = new Load(command.workload(), command.port());
        load.send(1);
        startMillis = (double) (System.nanoTime() - launchNanos) / 1e6;
    }

    long pid() {
        return pid;
    }

    Load load() {
        return Objects.requireNonNull(load);
    }

    void turn() throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        load().send(mode.share(command.workload().requestsATurn));
        if (tracing != null) {
            tracing.collect();
        }
        ownNanos += System.nanoTime() - start;
    }

    void warmUpTurn() throws InterruptedException, ExecutionException {
        load().sendEmpty(command.workload().emptyRequestsATurn);
        turn();
    }

    CpuReading read() throws IOException {
        long toolNanos = toolPid.isPresent() ? CpuReading.nanosOf(toolPid.getAsLong()) : 0;
        return CpuReading.of(pid, tracing == null ? toolNanos : tracing.toolNanos());
    }

    /** Ends a window and begins the next. */
    void endWindow() throws IOException {
        CpuReading now = read();
        Histogram latency = load().takeLatencyNanos();
        windows.add(new Cost.Window(
                latency.getTotalCount(),
                now.secondsSince(last),
                (double) ownNanos / 1e9,
                now.since(last),
                (double) latency.getValueAtPercentile(99) / 1e6));
        last = now;
        ownNanos = 0;
        residentBytes = (double) ResidentSet.bytesOf(pid);
        toolBytes = toolPid.isPresent() ? (double) ResidentSet.bytesOf(toolPid.getAsLong()) : Double.NaN;
    }

    void beginIdleWatch() throws IOException {
        last = read();
    }

    void endIdleSecond() throws IOException {
        CpuReading now = read();
        double seconds = now.secondsSince(last);
        Map<String, Double> used = now.since(last);
        used.replaceAll((thread, nanos) -> nanos / seconds);
        idleSeconds.add(used);
        last = now;
    }

    /**
     * Sonde gets its median second, so that an upload that falls in the watch is not taken for idling. The others get
     * their mean, which holds Pyroscope's upload of every ten seconds. Both choices count against Sonde.
     */
    private Map<String, Double> idleNanosASecond() {
        Map<String, Double> rates = new TreeMap<>();
        for (Map<String, Double> second : idleSeconds) {
            second.keySet().forEach(thread -> rates.computeIfAbsent(thread, this::idleNanosASecond));
        }
        return rates;
    }

    private double idleNanosASecond(String thread) {
        return mode.kind().isSonde()
                ? Quantiles.median(idleSeconds, second -> second.getOrDefault(thread, 0.0))
                : idleSeconds.stream()
                        .mapToDouble(second -> second.getOrDefault(thread, 0.0))
                        .average()
                        .orElseThrow();
    }

    /** Ends the JVM, and checks what its profiler has kept. */
    Cost finish() throws IOException, InterruptedException {
        double liveBytes = liveBytes();
        close();
        return cost(liveBytes, evidence(), Map.of());
    }

    Cost cost(double liveBytes, Evidence evidence, Map<String, Double> figures) throws IOException {
        CRC32 build = new CRC32();
        build.update(Files.readAllBytes(command.setup().sonde(mode).agentJar()));
        return new Cost(
                mode,
                Long.toHexString(build.getValue()),
                startMillis,
                windows,
                idleNanosASecond(),
                (residentBytes + liveBytes) / 1e6,
                toolBytes / 1e6,
                evidence,
                figures);
    }

    private double liveBytes() throws IOException, InterruptedException {
        Path log = command.file(".histogram");
        Timing.of(List.of(command.setup().tool("jcmd"), Long.toString(pid), "GC.class_histogram"), log);
        String histogram = Files.readString(log);
        Files.delete(log);
        return Double.parseDouble(LIVE_BYTES
                .matcher(histogram)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private Evidence evidence() throws IOException, InterruptedException {
        // The first window is left out, since a sampler may start after its host.
        double requestNanos = windows.stream()
                .skip(1)
                .flatMap(window -> window.threadNanos().entrySet().stream())
                .filter(thread -> ThreadKind.of(thread.getKey()) == ThreadKind.REQUESTS)
                .mapToDouble(Map.Entry::getValue)
                .sum();
        Evidence.Expected expected = new Evidence.Expected(
                load().sent(),
                load().sent(),
                requestNanos,
                command.workload().hasStatements(),
                mode.kind() == Mode.Kind.COUNT || tracing != null);
        Checkout sonde = command.setup().sonde(mode);
        return switch (mode.kind()) {
            case RECORD, COUNT ->
                Evidence.ofTop(expected, sonde.sonde("top", command.file(".sonde")), command.file(".top"));
            case FLEET, FIRST ->
                Evidence.ofTop(
                        expected,
                        sonde.sonde(
                                "fleet",
                                "top",
                                List.of(
                                        "--server",
                                        command.services().collector(mode).url()),
                                List.of("--app", command.app(), "--cohort", command.instance())),
                        command.file(".top"));
            case TRACING -> Objects.requireNonNull(tracing).evidence(expected);
            case PYROSCOPE ->
                command.services().pyroscopeBytes(command.instance()) > 0 ? Evidence.NONE : Evidence.lacking("uploads");
            case ASYNC_PROFILER, JFR, METHOD_TIMING ->
                command.file(".jfr").toFile().length() > 0 ? Evidence.NONE : Evidence.lacking("a recording");
            case NONE, CONTROL, IDLE, ATTACH -> Evidence.NONE;
        };
    }

    /** Gently at first, so that each profiler hands over the last of its data and removes its temporary files. */
    @Override
    public void close() {
        if (load != null) {
            load.close();
        }
        if (tracing != null) {
            tracing.close();
        }
        if (process.isAlive()) {
            process.stop(EXIT_LIMIT);
        }
    }
}
