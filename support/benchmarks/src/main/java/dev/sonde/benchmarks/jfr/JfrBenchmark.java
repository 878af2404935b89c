package dev.sonde.benchmarks.jfr;

import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.benchmarks.measure.Timing;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import one.jfr.JfrReader;
import org.hipparchus.stat.descriptive.rank.Median;

/** Times whole processes that turn one recording into collapsed stacks. */
public final class JfrBenchmark implements Benchmark {
    private static final long RECORDING_BYTES = 50L << 20;
    private static final String HEAP = "-Xmx512m";
    private static final int ROUNDS = 6;
    private static final int SCALING_ROUNDS = 3;
    private static final int COPIES = 10;
    private static final double MAX_RATIO = 1.1;
    private static final double MAX_SCALING = 11;

    @Override
    public String usage() {
        return "[FOLDER]  JFR to collapsed stacks, against jfr-converter. It uses FOLDER/recording.jfr, or records it.";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Path folder = arguments.isEmpty() ? checkout.cache("jfr") : Files.createDirectories(Path.of(arguments.get(0)));
        Path recording = folder.resolve("recording.jfr");
        if (!Files.exists(recording)) {
            out.println("Recording javac until there are 50 MiB.");
            record(checkout, recording);
        }
        out.printf(
                Locale.ROOT,
                "%.1f MB; JDK %s; %d processors; %s; ratios with 95%% intervals%n",
                (double) Files.size(recording) / 1e6,
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                HEAP);
        boolean fast = againstConverter(checkout, recording, out);
        boolean linear = scaling(checkout, recording, out);
        out.println(fast && linear ? "The targets are met." : "A target is missed.");
        return fast && linear;
    }

    private static boolean againstConverter(Checkout checkout, Path recording, PrintStream out) throws Exception {
        Path ours = recording.resolveSibling("sonde.collapsed");
        Path theirs = recording.resolveSibling("converter.collapsed");
        Callable<Timing> sonde = sonde(checkout, recording, ours);
        List<List<Timing>> runs = Alternation.run(ROUNDS, List.of(sonde, converter(recording, theirs), sonde));
        long ourSamples = takeTotal(ours);
        long theirSamples = takeTotal(theirs);
        out.printf(Locale.ROOT, "Samples: Sonde %d, jfr-converter %d%n", ourSamples, theirSamples);
        Ratio ratio = compare("Sonde / jfr-converter (target " + MAX_RATIO + ")", runs.get(0), runs.get(1), out);
        compare("Sonde / Sonde (control)", runs.get(0), runs.get(2), out);
        return ourSamples > 0 && ourSamples == theirSamples && ratio.estimate() <= MAX_RATIO;
    }

    /** Copies bring ten times the samples and constants, but no new stacks. */
    private static boolean scaling(Checkout checkout, Path recording, PrintStream out) throws Exception {
        Path joined = recording.resolveSibling("joined.jfr");
        Path once = recording.resolveSibling("once.collapsed");
        Path tenfold = recording.resolveSibling("tenfold.collapsed");
        try {
            try (OutputStream copies = Files.newOutputStream(joined)) {
                for (int i = 0; i < COPIES; i++) {
                    Files.copy(recording, copies);
                }
            }
            List<List<Timing>> runs = Alternation.run(
                    SCALING_ROUNDS, List.of(sonde(checkout, joined, tenfold), sonde(checkout, recording, once)));
            long many = takeTotal(tenfold);
            long few = takeTotal(once);
            out.printf(Locale.ROOT, "Samples: ten copies joined %d, one %d%n", many, few);
            Ratio ratio = compare("Ten copies / one (target " + MAX_SCALING + ")", runs.get(0), runs.get(1), out);
            return many == COPIES * few && ratio.estimate() <= MAX_SCALING;
        } finally {
            Files.deleteIfExists(joined);
        }
    }

    private static void record(Checkout checkout, Path recording) throws IOException, InterruptedException {
        Path unfinished = recording.resolveSibling("unfinished.jfr");
        Timing.of(
                Checkout.java(
                        "-cp",
                        System.getProperty("java.class.path"),
                        CompilerLoad.class.getName(),
                        unfinished,
                        RECORDING_BYTES,
                        checkout.root().resolve("support/benchmarks/src/main/java"),
                        recording.resolveSibling("classes")),
                recording.resolveSibling("recording.log"));
        Files.move(unfinished, recording);
    }

    private static Callable<Timing> sonde(Checkout checkout, Path recording, Path result) {
        return timed(
                Checkout.java(
                        HEAP, "-jar", checkout.sondeJar(), "export", recording, "--to", "collapsed", "--out", result),
                result);
    }

    private static Callable<Timing> converter(Path recording, Path result) throws URISyntaxException {
        Path jar = Path.of(JfrReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return timed(Checkout.java(HEAP, "-jar", jar, "-o", "collapsed", recording, result), result);
    }

    private static Callable<Timing> timed(List<String> command, Path result) {
        return () -> {
            Files.deleteIfExists(result);
            return Timing.of(command, result.resolveSibling("run.log"));
        };
    }

    /** Sums a collapsed file, and deletes it, since it is many times the size of the recording. */
    private static long takeTotal(Path collapsed) throws IOException {
        try (Stream<String> lines = Files.lines(collapsed)) {
            return lines.mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        } finally {
            Files.delete(collapsed);
        }
    }

    /** Returns the ratio of wall times. */
    private static Ratio compare(String title, List<Timing> first, List<Timing> second, PrintStream out) {
        out.println(title + ", " + first.size() + " rounds");
        out.println("  wall " + describe(first, second, Timing::wallSeconds));
        out.println("  CPU  " + describe(first, second, Timing::cpuSeconds));
        return Ratio.of(first, second, Timing::wallSeconds);
    }

    private static String describe(List<Timing> first, List<Timing> second, ToDoubleFunction<Timing> seconds) {
        return String.format(
                Locale.ROOT,
                "%s, medians %.2f s and %.2f s",
                Ratio.of(first, second, seconds).describe(),
                new Median().evaluate(first.stream().mapToDouble(seconds).toArray()),
                new Median().evaluate(second.stream().mapToDouble(seconds).toArray()));
    }
}
