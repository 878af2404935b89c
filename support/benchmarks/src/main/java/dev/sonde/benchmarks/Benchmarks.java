package dev.sonde.benchmarks;

import dev.sonde.benchmarks.cost.CostBenchmark;
import dev.sonde.benchmarks.cost.RemovalBenchmark;
import dev.sonde.benchmarks.diff.DiffBenchmark;
import dev.sonde.benchmarks.explorer.ExplorerBenchmark;
import dev.sonde.benchmarks.fleet.CollectorBenchmark;
import dev.sonde.benchmarks.fleet.CrashBenchmark;
import dev.sonde.benchmarks.fleet.ReleasesBenchmark;
import dev.sonde.benchmarks.fleet.SlicesBenchmark;
import dev.sonde.benchmarks.growth.GrowthBenchmark;
import dev.sonde.benchmarks.growth.MethodsBenchmark;
import dev.sonde.benchmarks.jfr.JfrBenchmark;
import dev.sonde.benchmarks.layers.CausesBenchmark;
import dev.sonde.benchmarks.layers.CountersBenchmark;
import dev.sonde.benchmarks.layers.HourBenchmark;
import dev.sonde.benchmarks.layers.OverheadBenchmark;
import dev.sonde.benchmarks.layers.WarehouseBenchmark;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.mine.IdiomsBenchmark;
import dev.sonde.benchmarks.mine.JavacBenchmark;
import dev.sonde.benchmarks.mine.MinerBenchmark;
import dev.sonde.benchmarks.problems.ProblemsBenchmark;
import dev.sonde.benchmarks.search.SearchBenchmark;
import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the named benchmark. The exit code is 0 if it met its targets, 1 if not, and 2 for bad usage. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        Map<String, Benchmark> all = new TreeMap<>();
        all.put("growth", new GrowthBenchmark());
        all.put("methods", new MethodsBenchmark());
        all.put("diff", new DiffBenchmark());
        all.put("explorer", new ExplorerBenchmark());
        all.put("causes", new CausesBenchmark());
        all.put("counters", new CountersBenchmark());
        all.put("hour", new HourBenchmark());
        all.put("overhead", new OverheadBenchmark());
        all.put("warehouse", new WarehouseBenchmark());
        all.put("jfr", new JfrBenchmark());
        all.put("miner", new MinerBenchmark());
        all.put("idioms", new IdiomsBenchmark());
        all.put("javac", new JavacBenchmark());
        all.put("search", new SearchBenchmark());
        all.put("slices", new SlicesBenchmark());
        all.put("releases", new ReleasesBenchmark());
        all.put("collector", new CollectorBenchmark());
        all.put("crash", new CrashBenchmark());
        all.put("cost", new CostBenchmark());
        all.put("problems", new ProblemsBenchmark());
        all.put("removal", new RemovalBenchmark());

        Benchmark chosen = args.length == 0 ? null : all.get(args[0]);
        if (chosen == null) {
            System.err.println("Usage: ./benchmark NAME [ARGUMENTS]");
            all.forEach((name, benchmark) -> System.err.println("  " + name + " " + benchmark.usage()));
            System.exit(2);
            return;
        }
        Checkout checkout = new Checkout(Path.of(System.getProperty("sonde.root", ".")));
        try {
            System.exit(chosen.run(checkout, List.of(args).subList(1, args.length), System.out) ? 0 : 1);
        } catch (InputException e) {
            System.err.println("benchmark: " + e.getMessage());
            System.exit(2);
        }
    }
}
