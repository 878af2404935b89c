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

    /**
     * What the benchmark itself knows of a run.
     *
     * @param meanMillis by the clients' clock, over the requests that began during the recording
     * @param rightLines as the source was when it was recorded
     */
    record Observed(long requests, double meanMillis, List<Integer> rightLines) {}

    /** Starts the program, and runs {@code diagnose} or {@code record} on it under load. */
    void record(String command, Duration warmUp, Duration duration) throws IOException, InterruptedException {
        for (String suffix : List.of(".client.json", ".json", ".sonde")) {
            Files.deleteIfExists(file(suffix));
        }
        List<Integer> rightLines = subject.rightLines(
                Files.readAllLines(module().resolve("src/main/java/com/example/problems/" + subject.file())));
        Duration limit = warmUp.plus(duration).plus(GRACE);
        boolean cold = subject.kind().equals("warm-up");
        int port = Loopback.freePort();
        List<ChildProcess> neighbours = new ArrayList<>();
        try (Backend backend = new Backend();
                ChildProcess program = ChildProcess.start(program(port, backend, limit), file(".program.log"));
                Clients clients = new Clients(subject, port)) {
            program.awaitLog(READY);
            if (!cold) {
                clients.start();
                Thread.sleep(warmUp.toMillis());
            }
            if (subject.kind().equals("cpu-starved") && !mended) {
                startBusyLoops(neighbours, limit);
            }
            try (ChildProcess sonde = sonde(
                    command,
                    "--duration",
                    duration.toMillis() + "ms",
                    "--out",
                    file(".sonde"),
                    "--pid",
                    program.pid())) {
                sonde.awaitLog(RECORDING);
                long start = System.nanoTime();
                if (cold) {
                    clients.start();
                }
                long thirdMillis = duration.toMillis() / 3;
                Thread.sleep(thirdMillis);
                program.type(thirdMillis + "\n");
                awaitSuccess(sonde, limit);
                LongSummaryStatistics nanos = clients.latencyNanos(start, duration);
                if (nanos.getCount() == 0) {
                    throw new IOException(this + " answered no request while it was recorded.");
                }
                Observed observed = new Observed(nanos.getCount(), nanos.getAverage() / 1e6, rightLines);
                Json.STANDARD.writeValue(file(".client.json").toFile(), observed);
            }
        } finally {
            neighbours.forEach(ChildProcess::close);
        }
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
        ProcessBuilder builder = new ProcessBuilder(checkout.sonde(command, "--json", List.of(arguments)))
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
