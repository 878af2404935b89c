package dev.sonde.benchmarks.fleet;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.profile.Method;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Holds the calls that slices give against the true ones, for the 100 methods that are called most. */
public final class SlicesBenchmark implements Benchmark {
    private static final int RUNS = 16;
    private static final int INSTANCES = 10_000;
    private static final int FLEETS = 20;

    private static final class Score {
        final List<Double> errors = new ArrayList<>();
        int intervals;
        int covered;
        int missing;

        void add(Top top, Map<Method, Double> truth) {
            Map<String, Top.Row> rows =
                    top.methods().stream().collect(Collectors.toMap(row -> row.method() + row.signature(), row -> row));
            truth.forEach((method, real) -> {
                Top.Row row = rows.get(method.qualifiedName() + method.signature());
                if (row == null || row.counted().calls() == null) {
                    missing++;
                    return;
                }
                errors.add(Math.abs(row.counted().calls() / real - 1));
                if (row.counted().callsLow() != null && row.counted().callsHigh() != null) {
                    intervals++;
                    covered += row.counted().callsLow() <= real
                                    && real <= row.counted().callsHigh()
                            ? 1
                            : 0;
                }
            });
        }

        double median() {
            return Quantiles.median(errors, error -> error);
        }

        double coverage() {
            return (double) covered / intervals;
        }

        String describe() {
            return String.format(
                    Locale.ROOT,
                    "median error %.1f%%, 90th percentile %.1f%%; %d of %d intervals (%.1f%%) hold the truth; %d not covered by a slice",
                    100 * median(),
                    100 * Quantiles.of(errors, error -> error, 0.9),
                    covered,
                    intervals,
                    100 * coverage(),
                    missing);
        }
    }

    @Override
    public String usage() {
        return "- calls from 16 sliced runs of an H2 server, and from simulated fleets of 10,000, against a full count";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Counts counts = Counts.recorded(checkout);
        Map<Method, Double> hottest = counts.totals().entrySet().stream()
                .sorted(Map.Entry.<Method, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(100)
                .collect(Collectors.toMap(Map.Entry::getKey, calls -> RUNS * calls.getValue()));
        Path folder = Files.createTempDirectory(checkout.cache("fleet"), "slices");
        Score real = new Score();
        try (Collector collector = Uploader.quietCollector(folder.resolve("real"))) {
            for (int run = 0; run < RUNS; run++) {
                H2Server.run(
                        H2Server.with(H2Server.agent(checkout, collector.url(), ",slice=0.25")),
                        Counts.TRANSACTIONS,
                        folder.resolve("server.log"));
            }
            Top top = new CollectorClient(collector.url().toString(), "", out::println)
                    .get("/api/top", List.of(Map.entry("app", "h2")), Top.class);
            real.add(top, hottest);
            top.useCases()
                    .forEach(one -> out.printf(
                            Locale.ROOT,
                            "%s: %,d executions (%,.0f in the full count), %,d measured%n",
                            one.useCase(),
                            one.count(),
                            RUNS * counts.executions.getOrDefault(one.useCase(), 0.0),
                            one.measured()));
        }
        out.println(RUNS + " real runs at 25% each: " + real.describe());
        Score simulated = new Score();
        SimulatedInstances instances = new SimulatedInstances(counts, hottest.keySet());
        for (long fleet = 0; fleet < FLEETS; fleet++) {
            long first = fleet * INSTANCES;
            instances.truth.clear();
            try (Store store = new Store(StoreOptions.of(folder.resolve("fleet" + fleet)), out::println)) {
                Uploader.store(
                        store, INSTANCES, i -> instances.upload(first + i).build());
                try (Fleet stored = new Fleet(store)) {
                    simulated.add(
                            stored.top(UploadScope.of("simulated", null), null, Top.Order.CALLS, Integer.MAX_VALUE),
                            instances.truth);
                }
            }
        }
        out.printf(
                Locale.ROOT,
                "%d simulated fleets of %,d, whose governors measured %.0f%% of a use case on average: %s%n",
                FLEETS,
                INSTANCES,
                100 * instances.probabilities.getAverage(),
                simulated.describe());
        return simulated.median() < 0.05
                && simulated.missing == 0
                && simulated.coverage() >= 0.92
                && simulated.coverage() <= 0.98;
    }
}
