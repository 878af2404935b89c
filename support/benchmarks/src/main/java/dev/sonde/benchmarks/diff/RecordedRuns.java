package dev.sonde.benchmarks.diff;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.ComparedRunReader;
import dev.sonde.profile.format.Profiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Real runs of {@link Indexer} without and with the regression, recorded in turn.
 *
 * @param gain the regression's size by the workload's own clock, as a fraction of the use case's time before
 */
record RecordedRuns(List<ComparedRun> usual, List<ComparedRun> regressed, double gain) {
    static final int SECONDS = 4;
    static final Duration WARM_UP = Duration.ofSeconds(1);

    private static final double USUAL_SHARE = 0.01;
    private static final double GAIN = 0.05;
    private static final int TRIAL_CHARS = 10_000;
    private static final int TRIALS = 3;

    /** Records the runs that the folder lacks. */
    static RecordedRuns in(Path folder, int size, Checkout checkout, PrintStream out)
            throws IOException, InterruptedException {
        double charsPerShare = calibrate(folder);
        List<ComparedRun> usual = new ArrayList<>();
        List<ComparedRun> regressed = new ArrayList<>();
        double usualShare = 0;
        double regressedShare = 0;
        for (int i = 0; i < size; i++) {
            Path one = folder.resolve("usual-" + i + ".sonde");
            Path other = folder.resolve("regressed-" + i + ".sonde");
            if (!Files.exists(other)) {
                out.println("Recording pair " + (i + 1) + " of " + size + ".");
            }
            usual.add(run(one, charsPerShare * USUAL_SHARE, checkout));
            regressed.add(run(other, charsPerShare * (USUAL_SHARE + GAIN * (1 + USUAL_SHARE)), checkout));
            usualShare += clockedShare(log(one)) / size;
            regressedShare += clockedShare(log(other)) / size;
        }
        return new RecordedRuns(usual, regressed, (regressedShare - usualShare) / (1 + usualShare));
    }

    /** How many characters the fingerprint must read to cost as much as the rest of the use case. It depends on the processor. */
    private static double calibrate(Path folder) throws IOException, InterruptedException {
        Path saved = folder.resolve("calibration.txt");
        if (!Files.exists(saved)) {
            Path log = folder.resolve("calibration.log");
            double share = 0;
            for (int trial = 0; trial < TRIALS; trial++) {
                Timing.of(workload(TRIAL_CHARS), log);
                share += clockedShare(log) / TRIALS;
            }
            Files.writeString(saved, Double.toString(TRIAL_CHARS / share));
        }
        return Double.parseDouble(Files.readString(saved));
    }

    private static ComparedRun run(Path file, double chars, Checkout checkout)
            throws IOException, InterruptedException {
        if (!Files.exists(file)) {
            Path unfinished = file.resolveSibling("unfinished.sonde");
            Files.deleteIfExists(unfinished);
            String useCase = Indexer.class.getName() + ".index";
            List<String> command = Checkout.java(
                    "-jar", checkout.sondeJar(), "record", "--out", unfinished, "--use-case", useCase, "--");
            command.addAll(workload(Math.round(chars)));
            Timing.of(command, log(file));
            Files.move(unfinished, file);
        }
        ComparedRunReader reader = new ComparedRunReader(WARM_UP);
        return reader.finish(file.toString(), Profiles.read(file, reader)).withoutBlocks();
    }

    private static List<String> workload(long chars) {
        return Checkout.java("-cp", System.getProperty("java.class.path"), Indexer.class.getName(), SECONDS, chars);
    }

    private static Path log(Path recording) {
        return recording.resolveSibling(recording.getFileName() + ".log");
    }

    private static double clockedShare(Path log) throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.matches("[\\d.E-]+ -?\\d+"))
                .mapToDouble(line -> Double.parseDouble(line.substring(0, line.indexOf(' '))))
                .findFirst()
                .orElseThrow(() -> new IOException(log + " lacks the workload's own timing."));
    }
}
