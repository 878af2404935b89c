package dev.sonde.benchmarks.fleet;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffOptions;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.hipparchus.random.RandomDataGenerator;

/** False alarms between real runs of one release, and the smallest regression that simulated fleets of each size show. */
public final class ReleasesBenchmark implements Benchmark {
    private static final int SPLITS = 100;
    private static final int TRIALS = 5;
    /** The collector groups a side's instances into this many replicates, so each replicate is simulated as one sum. */
    private static final int PILES = 16;
    /** Ten minutes at a quarter of a processor. */
    private static final double CPU_NANOS = 150e9;

    private static final DiffOptions ANY_SIZE =
            new DiffOptions(null, List.of(), DiffOptions.DEFAULT.falseDiscoveryRate(), 0, null);

    @Override
    public String usage() {
        return "[alarms] - alarms in 100 splits of real runs of an H2 server, and the smallest regression found by simulated fleet size";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        List<FleetWire.Upload> uploads = H2Server.sampledRuns(checkout);
        Path folder = Files.createTempDirectory(checkout.cache("fleet"), "releases");
        try (Store store = new Store(StoreOptions.of(folder), out::println)) {
            int alarms = alarms(store, uploads, out);
            if (arguments.contains("alarms")) {
                return alarms <= 5;
            }
            RealStacks stacks = new RealStacks(uploads);
            Map<String, Long> byMethod = stacks.samples.entrySet().stream()
                    .filter(seen -> seen.getKey().useCase().equals(H2Server.USE_CASES.get(1)))
                    .collect(Collectors.toMap(
                            seen -> seen.getKey().blamed(), Map.Entry::getValue, Long::sum, TreeMap::new));
            double whole =
                    byMethod.values().stream().mapToDouble(Long::doubleValue).sum();
            String method = Collections.min(
                    byMethod.keySet(),
                    Comparator.comparingDouble(name -> Math.abs(byMethod.getOrDefault(name, 0L) / whole - 0.02)));
            double share = byMethod.getOrDefault(method, 0L) / whole;
            out.printf(Locale.ROOT, "Simulated, with %s (%.1f%% of its use case) made slower:%n", method, 100 * share);
            double change = 0.08;
            for (int size = 10; size <= 100_000; size *= 10) {
                Simulation simulation = new Simulation(store, stacks, size, interval(folder, size), method, share);
                while (simulation.finds(change / 2)) {
                    change /= 2;
                }
                out.printf(
                        Locale.ROOT,
                        "%,7d instances a side, a sample each %.0f ms: +%.3f%% of the use case%s%n",
                        size,
                        simulation.intervalNanos / 1e6,
                        100 * change,
                        change < 0.08 || simulation.finds(change) ? "" : " is not found");
            }
            return alarms <= 5;
        }
    }

    private static int alarms(Store store, List<FleetWire.Upload> uploads, PrintStream out) throws Exception {
        List<Long> instances = new ArrayList<>(
                uploads.stream().map(FleetWire.Upload::getInstance).distinct().toList());
        Random random = new Random(1);
        Set<Set<Long>> tried = new HashSet<>();
        int alarms = 0;
        while (tried.size() < SPLITS) {
            Collections.shuffle(instances, random);
            Set<Long> before = Set.copyOf(instances.subList(0, instances.size() / 2));
            if (tried.add(before)) {
                String app = "split" + tried.size();
                Uploader.store(
                        store,
                        uploads.size(),
                        i -> uploads.get(i).toBuilder()
                                .setApp(app)
                                .setRelease(before.contains(uploads.get(i).getInstance()) ? "1" : "2")
                                .build());
                Comparison report = compare(store, app, DiffOptions.DEFAULT);
                alarms += report.passed() ? 0 : 1;
                report.regressions()
                        .forEach(one -> out.printf(
                                Locale.ROOT,
                                "%s: %s %+.1f%% (%s)%n",
                                app,
                                one.method(),
                                100 * one.change(),
                                one.place()));
            }
        }
        out.printf("%d of %d splits of %d real runs raise an alarm.%n", alarms, SPLITS, instances.size());
        return alarms;
    }

    private static Comparison compare(Store store, String app, DiffOptions options) throws IOException {
        try (Fleet fleet = new Fleet(store)) {
            return fleet.compare(UploadScope.of(app, "1"), UploadScope.of(app, "2"), options);
        }
    }

    /** The sampling interval that a collector asks of so many instances. */
    private static long interval(Path folder, int size) throws IOException {
        DetailLevels levels = new DetailLevels(folder, Clock.systemUTC());
        long nanos = 0;
        for (int i = 0; i < size; i++) {
            nanos = levels.answer(FleetWire.Upload.newBuilder().setInstance(i).build())
                    .getAutomatic()
                    .getIntervalNanos();
        }
        return nanos;
    }

    /** Each instance has its own cost for every method, with a coefficient of variation of 0.5, and samples are Poisson. */
    private record Simulation(
            Store store, RealStacks stacks, int size, long intervalNanos, String method, double share) {
        /** Whether at least four trials in five name the method. */
        boolean finds(double change) throws Exception {
            int misses = 0;
            for (int trial = 0; trial < TRIALS && misses < 2; trial++) {
                String app = size + " " + change + " " + trial;
                int piles = Math.min(PILES, size);
                Uploader.store(
                        store,
                        2 * piles,
                        i -> pile(app, i, (double) size / piles, i < piles ? 0 : change)
                                .setRelease(i < piles ? "1" : "2")
                                .build());
                misses += compare(store, app, ANY_SIZE).regressions().stream()
                                .anyMatch(one -> one.method().equals(method))
                        ? 0
                        : 1;
            }
            return misses < 2;
        }

        private FleetWire.Upload.Builder pile(String app, int number, double instances, double change) {
            RandomDataGenerator random = new RandomDataGenerator(1000L * app.hashCode() + number);
            FleetWire.Upload.Builder upload =
                    FleetWire.Upload.newBuilder().setApp(app).setInstance(number);
            RealStacks.Tree tree = new RealStacks.Tree(upload);
            Map<String, Double> factors = new HashMap<>();
            Map<String, FleetWire.Group.Builder> groups = new TreeMap<>();
            stacks.samples.forEach((seen, count) -> {
                boolean slowed = seen.blamed().equals(method) && seen.useCase().equals(H2Server.USE_CASES.get(1));
                double mean = instances
                        * CPU_NANOS
                        / (double) intervalNanos
                        * (double) count
                        / stacks.total()
                        * (slowed ? 1 + change / share : 1)
                        * factors.computeIfAbsent(
                                seen.blamed(), absent -> random.nextGamma(4 * instances, 1 / (4 * instances)));
                long samples = mean > 30 ? Math.round(random.nextNormal(mean, Math.sqrt(mean))) : poisson(mean, random);
                if (samples > 0) {
                    groups.computeIfAbsent(
                                    seen.useCase(),
                                    name -> FleetWire.Group.newBuilder()
                                            .setUseCase(name)
                                            .addLatencyNanos(1)
                                            .addExecutions(1_000_000))
                            .addStacks(tree.stack(seen, samples, intervalNanos));
                }
            });
            groups.values().forEach(upload::addGroups);
            return upload;
        }

        private static long poisson(double mean, RandomDataGenerator random) {
            long count = 0;
            for (double time = random.nextExponential(1); time < mean; time += random.nextExponential(1)) {
                count++;
            }
            return count;
        }
    }
}
