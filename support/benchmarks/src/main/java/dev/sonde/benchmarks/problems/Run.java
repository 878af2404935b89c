package dev.sonde.benchmarks.problems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.common.json.Json;
import dev.sonde.examples.Loopback;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;

/** A run of a subject or of its twin, and the files that it leaves in the folder. */
record Run(Checkout checkout, Path folder, Subject subject, boolean mended) {
    private static final Pattern READY = Pattern.compile("(?m)^Ready\\.$");

    /** Sonde's line of progress, from which the client's clock and the recording cover the same period. */
    private static final Pattern RECORDING = Pattern.compile("(?m)^Recording ");

    /** How long a program or a busy loop may outlast its recording, should the benchmark be killed. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    /** What a launched program's recording lasts longer, for its start and for a twin's warming up. */
    private static final Duration START_UP = Duration.ofSeconds(6);

    /**
     * What the benchmark itself knows of a run.
     *
     * @param meanMillis by the clients' clock, over the requests that began during the recording
     * @param rightLines as the source was when it was recorded
     */
    record Observed(long requests, double meanMillis, List<Integer> rightLines) {}

    /** Runs {@code diagnose} or {@code record} on the program under load. */
    void record(String command, Duration warmUp, Duration duration) throws IOException, InterruptedException {
        for (String suffix : List.of(".client.json", ".json", ".sonde")) {
            Files.deleteIfExists(file(suffix));
        }
        List<Integer> rightLines = subject.rightLines(
                Files.readAllLines(module().resolve("src/main/java/com/example/problems/" + subject.file())));
        Duration limit = warmUp.plus(duration).plus(GRACE);
        int port = Loopback.freePort();
        try (Backend backend = new Backend();
                Clients clients = new Clients(subject, port)) {
            List<String> program = program(port, backend, limit);
            LongSummaryStatistics nanos = subject.kind().equals("warm-up")
                    ? launched(command, program, port, clients, duration.plus(START_UP))
                    : attached(command, program, clients, warmUp, duration);
            if (nanos.getCount() == 0) {
                throw new IOException(this + " answered no request while it was recorded.");
            }
            Observed observed = new Observed(nanos.getCount(), nanos.getAverage() / 1e6, rightLines);
            Json.STANDARD.writeValue(file(".client.json").toFile(), observed);
        }
    }

    /** On JDK 17 an attach throws all compiled code away, which would make a warm twin cold. */
    private LongSummaryStatistics launched(
            String command, List<String> program, int port, Clients clients, Duration duration)
            throws IOException, InterruptedException {
        // Taken before the launch, so that the period is over before Sonde ends the program.
        long start = System.nanoTime();
        try (ChildProcess sonde = recording(command, duration, "--", program)) {
            sonde.awaitPort(port);
            clients.start();
            awaitSuccess(sonde, duration.plus(GRACE));
            return clients.latencyNanos(start, duration);
        }
    }

    private LongSummaryStatistics attached(
            String command, List<String> program, Clients clients, Duration warmUp, Duration duration)
            throws IOException, InterruptedException {
        List<ChildProcess> neighbours = new ArrayList<>();
        try (ChildProcess host = ChildProcess.start(program, file(".program.log"))) {
            host.awaitLog(READY);
            clients.start();
            Thread.sleep(warmUp.toMillis());
            if (subject.kind().equals("cpu-starved") && !mended) {
                startBusyLoops(neighbours, duration.plus(GRACE));
            }
            try (ChildProcess sonde = recording(command, duration, "--pid", host.pid())) {
                sonde.awaitLog(RECORDING);
                long start = System.nanoTime();
                long thirdMillis = duration.toMillis() / 3;
                Thread.sleep(thirdMillis);
                host.type(thirdMillis + "\n");
                awaitSuccess(sonde, duration.plus(GRACE));
                return clients.latencyNanos(start, duration);
            }
        } finally {
            neighbours.forEach(ChildProcess::close);
        }
    }

    private ChildProcess recording(String command, Duration duration, String flag, Object target) throws IOException {
        return sonde(command, "--duration", duration.toMillis() + "ms", "--out", file(".sonde"), flag, target);
    }

    boolean isRecorded() {
        return Files.exists(file(".client.json"));
    }

    /** Replaces the answer with one from the kept recording. */
    void diagnoseAgain() throws IOException, InterruptedException {
        try (ChildProcess sonde = sonde("diagnose", file(".sonde"))) {
            awaitSuccess(sonde, GRACE);
        }
    }

    Observed observed() throws IOException {
        return Json.STANDARD.readValue(file(".client.json").toFile(), Observed.class);
    }

    JsonNode answer() throws IOException {
        return Json.STANDARD.readTree(file(".json").toFile());
    }

    @Override
    public String toString() {
        return subject.name() + "-" + side();
    }

    private List<String> program(int port, Backend backend, Duration limit) throws IOException {
        Path target = module().resolve("target");
        List<String> command = Checkout.java(
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                target.resolve("classes")
                        + File.pathSeparator
                        + Files.readString(target.resolve("classpath")).strip(),
                "com.example.problems." + subject.name(),
                side(),
                port,
                backend.port(),
                limit.toSeconds());
        command.addAll(1, subject.jvmFlags());
        return command;
    }

    private static void startBusyLoops(List<ChildProcess> started, Duration limit) throws IOException {
        List<String> loop = List.of("timeout", Long.toString(limit.toSeconds()), "sha256sum", "/dev/zero");
        for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
            started.add(ChildProcess.start(loop, Path.of("/dev/null")));
        }
    }

    private ChildProcess sonde(String command, Object... arguments) throws IOException {
        List<Object> all = new ArrayList<>(List.of(command, "--json"));
        all.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(checkout.sonde(all.toArray()))
                .redirectOutput(file(".json").toFile());
        return new ChildProcess(builder, file(".log")) {};
    }

    private void awaitSuccess(ChildProcess sonde, Duration limit) throws IOException, InterruptedException {
        if (sonde.awaitExit(limit) != 0) {
            throw new IOException("Sonde failed on " + this + ":\n" + sonde.log());
        }
    }

    private String side() {
        return mended ? "mended" : "slow";
    }

    private Path module() {
        return checkout.root().resolve("support/problems");
    }

    private Path file(String suffix) {
        return folder.resolve(this + suffix);
    }
}
