package dev.sonde.benchmarks.layers;

import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.examples.Warehouse;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * What the default set costs the warehouse's throughput. A machine drifts by more than that within seconds, so the sides
 * are live JVMs that take turns of a quarter second, while the others are stopped by a signal.
 */
public final class OverheadBenchmark implements Benchmark {
    private static final long TURN_MILLIS = 250;
    private static final int WARM_UP_SECONDS = 25;
    private static final int TURNS = 32;

    @Override
    public String usage() {
        return "[PAIRS [bare]] - throughput under record with the default set, against --metrics none or no Sonde";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        int pairs = arguments.isEmpty() ? 6 : Integer.parseInt(arguments.get(0));
        String base = arguments.size() > 1 ? "bare" : "none";
        List<Double> without = new ArrayList<>();
        List<Double> with = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            try (Side one = new Side(checkout, pair % 2 == 0 ? base : "default");
                    Side other = new Side(checkout, pair % 2 == 0 ? "default" : base)) {
                Thread.sleep(TimeUnit.SECONDS.toMillis(WARM_UP_SECONDS));
                one.signal("STOP");
                other.signal("STOP");
                List<List<Double>> rates = Alternation.run(TURNS, List.of(one::turn, other::turn));
                without.add(rates.get(pair % 2).stream()
                        .mapToDouble(rate -> rate)
                        .average()
                        .orElseThrow());
                with.add(rates.get(1 - pair % 2).stream()
                        .mapToDouble(rate -> rate)
                        .average()
                        .orElseThrow());
                out.printf(
                        Locale.ROOT, "%s: %,.0f a second; default: %,.0f%n", base, without.get(pair), with.get(pair));
            }
        }
        Ratio ratio = Ratio.of(without, with, rate -> rate);
        out.printf(
                Locale.ROOT,
                "Time for a transaction with the default set, against %s: %.3f (%.3f to %.3f)%n",
                base,
                ratio.estimate(),
                ratio.low(),
                ratio.high());
        return base.equals("bare") || ratio.estimate() <= 1.03;
    }

    private static final class Side implements AutoCloseable {
        private final ChildProcess process;
        private final ByteBuffer shared;

        Side(Checkout checkout, String metrics) throws IOException {
            Path folder = checkout.cache("overhead");
            Path count = Files.write(folder.resolve(metrics + ".count"), new byte[2 * Long.BYTES]);
            List<String> program = Checkout.java(
                    "-Xms512m",
                    "-Xmx512m",
                    "-cp",
                    System.getProperty("java.class.path"),
                    CountingWarehouse.class.getName(),
                    count);
            List<String> command = metrics.equals("bare")
                    ? program
                    : checkout.sonde(
                            "record",
                            "--out",
                            folder.resolve(metrics + ".sonde"),
                            "--metrics",
                            metrics,
                            "--use-case",
                            Warehouse.USE_CASE,
                            "--",
                            program);
            shared = CountingWarehouse.map(count);
            process = ChildProcess.start(command, folder.resolve(metrics + ".log"));
        }

        double turn() throws IOException, InterruptedException {
            signal("CONT");
            long before = shared.getLong(0);
            long start = System.nanoTime();
            Thread.sleep(TURN_MILLIS);
            double rate = 1e9 * (double) (shared.getLong(0) - before) / (double) (System.nanoTime() - start);
            signal("STOP");
            return rate;
        }

        void signal(String name) throws IOException, InterruptedException {
            long pid = shared.getLong(Long.BYTES);
            if (pid == 0 || ProcessHandle.of(pid).isEmpty()) {
                throw new IOException(
                        "The warehouse is not running. Its output is in support/benchmarks/target/overhead.");
            }
            ChildProcess.signal(pid, name);
        }

        @Override
        public void close() {
            // A stopped JVM answers no other signal than SIGKILL.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.stop(Duration.ofSeconds(5));
        }
    }
}
