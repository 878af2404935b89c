package dev.sonde.benchmarks.mine;

import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.common.InputException;
import dev.sonde.common.stats.Quantiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Lists all frequent patterns of the commons-compress graphs. Whole processes are timed, and GNU time gives their memory. */
public final class MinerBenchmark implements Benchmark {
    private static final int ROUNDS = 7;
    private static final int LONG_ROUNDS = 3;
    private static final int GRAPHS = 2492;

    private record Cost(double seconds, double megabytes) {}

    @Override
    public String usage() {
        return "GRAPHS GBOLT [peer|threads|paths] - mine --all beside a gBolt binary, on the folder of the commons-compress graphs";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        if (arguments.size() < 2) {
            throw new InputException("Give " + usage() + ".");
        }
        Runs runs = new Runs(checkout, Path.of(arguments.get(0)), checkout.cache("miner"), out);
        Predicate<String> wanted = part -> arguments.size() == 2 || arguments.contains(part);
        boolean met = !wanted.test("peer") || runs.besidePeer(arguments.get(1));
        met &= !wanted.test("threads") || runs.threads();
        if (wanted.test("paths")) {
            runs.paths();
        }
        return met;
    }

    private record Runs(Checkout checkout, Path graphs, Path folder, PrintStream out) {
        boolean besidePeer(String gBolt) throws Exception {
            Path plain = folder.resolve("graphs.gspan");
            try (InputStream in =
                    new GZIPInputStream(Files.newInputStream(graphs.resolve("commons-compress.gspan.gz")))) {
                Files.write(plain, in.readAllBytes());
            }
            // Its support is a share of the graphs, rounded down. With -d it writes the patterns, as Sonde does.
            List<String> peer = List.of(
                    "env",
                    "OMP_NUM_THREADS=1",
                    gBolt,
                    "-i",
                    plain.toString(),
                    "-s",
                    Double.toString(10.5 / GRAPHS),
                    "-d",
                    "-o",
                    folder.resolve("gbolt").toString());
            List<List<Cost>> costs =
                    Alternation.run(ROUNDS, List.of(() -> mine("--min-graphs", 10, "--threads", 1), () -> cost(peer)));
            Ratio time = Ratio.of(costs.get(0), costs.get(1), Cost::seconds);
            Ratio memory = Ratio.of(costs.get(0), costs.get(1), Cost::megabytes);
            out.printf(
                    "--min-graphs 10: Sonde %s, gBolt %s. Time %s, memory %s.%n",
                    median(costs.get(0)), median(costs.get(1)), time.describe(), memory.describe());
            return time.estimate() <= 1 && memory.estimate() <= 0.5;
        }

        boolean threads() throws Exception {
            Cost bounded = mine("--min-graphs", 5, "--max-edges", 12);
            boolean complete = Files.readString(folder.resolve("log")).contains("\"complete\":true");
            out.printf(
                    "--min-graphs 5 --max-edges 12 in a heap of 1 GB: %,d patterns, %s, complete: %b.%n",
                    patterns(), median(List.of(bounded)), complete);
            Function<Integer, Callable<Cost>> side =
                    threads -> () -> mine("--min-graphs", 5, "--max-edges", 11, "--threads", threads);
            List<List<Cost>> costs = Alternation.run(LONG_ROUNDS, List.of(side.apply(1), side.apply(2)));
            Ratio gain = Ratio.of(costs.get(0), costs.get(1), Cost::seconds);
            out.printf(
                    "--min-graphs 5 --max-edges 11: %,d patterns; one thread %s, two %s. Speed-up %s.%n",
                    patterns(), median(costs.get(0)), median(costs.get(1)), gain.describe());
            return complete && gain.estimate() >= 1.6 && Quantiles.median(costs.get(0), Cost::seconds) >= 10;
        }

        void paths() throws Exception {
            for (int least : List.of(200, 50, 20, 10)) {
                long[] counts = new long[2];
                Function<Integer, Callable<Cost>> side = index -> () -> {
                    Cost cost = mine("--min-graphs", least, "--threads", 1, "--paths=" + (index == 1));
                    counts[index] = patterns();
                    return cost;
                };
                List<List<Cost>> costs = Alternation.run(LONG_ROUNDS, List.of(side.apply(0), side.apply(1)));
                out.printf(
                        "--min-graphs %d: %,d patterns in %s, %,d paths in %s. Time %s.%n",
                        least,
                        counts[0],
                        median(costs.get(0)),
                        counts[1],
                        median(costs.get(1)),
                        Ratio.of(costs.get(0), costs.get(1), Cost::seconds).describe());
            }
        }

        /** Through the launcher, as users run it. */
        private Cost mine(Object... flags) throws IOException, InterruptedException {
            List<String> command = new ArrayList<>(List.of(
                    "env",
                    "SONDE_OPTS=-Xmx1g",
                    checkout.root().resolve("sonde").toString(),
                    "mine",
                    graphs.resolve("commons-compress.jsonl.gz").toString(),
                    "--all",
                    "--json"));
            Stream.of(flags).map(String::valueOf).forEach(command::add);
            return cost(command);
        }

        private Cost cost(List<String> command) throws IOException, InterruptedException {
            Path peak = folder.resolve("peak");
            Timing timing = Timing.of(
                    Stream.concat(Stream.of("time", "-f", "%M", "-o", peak.toString()), command.stream())
                            .toList(),
                    folder.resolve("log"));
            return new Cost(
                    timing.wallSeconds(),
                    Double.parseDouble(Files.readString(peak).strip()) * 1024 / 1e6);
        }

        /** In the last run's output, single nodes included. */
        private long patterns() throws IOException {
            try (Stream<String> lines = Files.lines(folder.resolve("log"))) {
                return lines.filter(line -> line.contains("\"weightSupport\"")).count();
            }
        }

        private static String median(List<Cost> costs) {
            return String.format(
                    Locale.ROOT,
                    "%.2f s and %.0f MB",
                    Quantiles.median(costs, Cost::seconds),
                    Quantiles.median(costs, Cost::megabytes));
        }
    }
}
