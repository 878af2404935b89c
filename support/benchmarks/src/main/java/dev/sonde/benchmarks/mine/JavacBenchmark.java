package dev.sonde.benchmarks.mine;

import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.benchmarks.programs.Compilation;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.examples.MavenJars;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;

/** Records javac as it compiles commons-lang3 over and over, and times {@code mine} on that and on ten times its graphs. */
public final class JavacBenchmark implements Benchmark {
    private static final int ROUNDS = 3;
    private static final int COPIES = 10;

    @Override
    public String usage() {
        return "- times mine on a recording of javac, which it keeps, and on ten times its graphs";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Path folder = checkout.cache("javac");
        Path file = folder.resolve("javac.sonde");
        if (!Files.exists(file)) {
            List<String> javac = Checkout.java(
                    "-cp",
                    Checkout.home(CompileLoop.class) + File.pathSeparator + Checkout.home(MavenJars.class),
                    CompileLoop.class.getName(),
                    new MavenJars(folder).fetch(Compilation.SOURCES));
            Timing.of(
                    checkout.sonde(
                            "record",
                            "--flow",
                            "--include",
                            "com.sun.tools.javac",
                            "--duration",
                            "60s",
                            "--out",
                            file,
                            "--",
                            javac),
                    folder.resolve("record.log"));
        }
        Path one = folder.resolve("one.jsonl");
        Path ten = folder.resolve("ten.jsonl");
        Timing.of(checkout.sonde("export", file, "--to", "graphs", "--out", one), folder.resolve("export.log"));
        try (OutputStream copies = Files.newOutputStream(ten)) {
            for (int copy = 0; copy < COPIES; copy++) {
                Files.copy(one, copies);
            }
        }
        Function<Path, Callable<Timing>> mine =
                input -> () -> Timing.of(checkout.sonde("mine", input), Path.of(input + ".txt"));
        List<List<Timing>> times =
                Alternation.run(ROUNDS, Stream.of(file, one, ten).map(mine).toList());
        double seconds = Quantiles.median(times.get(0), Timing::wallSeconds);
        Ratio scaling = Ratio.of(times.get(2), times.get(1), Timing::wallSeconds);
        out.print(Files.readString(Path.of(file + ".txt")));
        out.printf(
                Locale.ROOT,
                "From the recording to findings: %.1f s. Ten copies of its graphs against one: %s.%n",
                seconds,
                scaling.describe());
        return seconds < 30 && scaling.estimate() <= 12;
    }
}
