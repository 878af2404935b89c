package dev.sonde.benchmarks.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ResidentSet;
import dev.sonde.benchmarks.measure.ServeProcess;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.server.Overview;
import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.SegmentTable;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreIds;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How much load one collector can take: a large fleet's uploads, and queries over a large store. The load comes from the same machine. */
public final class CollectorBenchmark implements Benchmark {
    private static final int INSTANCES = 30_000;
    private static final int PER_SECOND = 500;
    private static final int TEMPLATES = 4000;
    /** A minute at a quarter of a processor, with the interval that such a fleet is asked for. */
    private static final int SAMPLES = 47;

    private static final long INTERVAL_NANOS = 320_000_000;
    private static final int LATENCY_BUCKETS = 24;
    /** Before compaction, which drops about an eighth as repeated stacks and names. */
    private static final long STORED_ROWS = 115_000_000;

    private static final int UPLOADS_A_RELEASE = 2 * INSTANCES;
    private static final int REPEATS = 7;

    @Override
    public String usage() {
        return "[ingest [SECONDS] | query] - 500 uploads a second for five minutes, and queries over 100 million rows, which are kept";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        SimulatedInstances instances = new SimulatedInstances(Counts.recorded(checkout), Set.of());
        RealStacks stacks = new RealStacks(H2Server.sampledRuns(checkout));
        List<FleetWire.Upload> templates = IntStream.range(0, TEMPLATES)
                .mapToObj(i -> template(instances.upload(i), stacks, new SplittableRandom(-i)))
                .toList();
        boolean met = arguments.contains("query")
                || ingest(checkout, templates, arguments.size() > 1 ? Integer.parseInt(arguments.get(1)) : 300, out);
        return (arguments.contains("ingest") || query(checkout, templates, out)) && met;
    }

    /** Adds real stacks and a histogram of latencies to simulated counts. */
    private static FleetWire.Upload template(
            FleetWire.Upload.Builder upload, RealStacks stacks, SplittableRandom random) {
        RealStacks.Tree tree = new RealStacks.Tree(upload);
        Map<RealStacks.Seen, Long> drawn = Stream.generate(() -> stacks.draw(random))
                .limit(SAMPLES)
                .collect(Collectors.groupingBy(seen -> seen, LinkedHashMap::new, Collectors.counting()));
        for (int i = 0; i < upload.getGroupsCount(); i++) {
            FleetWire.Group.Builder group = upload.getGroups(i).toBuilder();
            for (int bucket = 1; bucket < LATENCY_BUCKETS; bucket++) {
                group.addLatencyNanos(100_000L + 16_384L * bucket).addExecutions(1 + random.nextInt(4000 / bucket));
            }
            drawn.forEach((seen, count) -> {
                if (seen.useCase().equals(group.getUseCase().replace("protocol", ""))) {
                    group.addStacks(tree.stack(seen, count, INTERVAL_NANOS));
                }
            });
            upload.setGroups(i, group);
        }
        return upload.build();
    }

    /** The fields that tell an upload from others of its template. An instance keeps its template, and so its slice. */
    private static FleetWire.Upload head(int number, String release, long startMillis) {
        return FleetWire.Upload.newBuilder()
                .setRelease(release)
                .setInstance(StoreIds.mix(release.hashCode(), number % INSTANCES))
                .setSequence(1 + number / INSTANCES)
                .setStartEpochMillis(startMillis + 1000L * number / PER_SECOND)
                .build();
    }

    private static boolean ingest(Checkout checkout, List<FleetWire.Upload> templates, int seconds, PrintStream out)
            throws Exception {
        Path data = Files.createTempDirectory(checkout.cache("fleet"), "ingest").resolve("data");
        List<byte[]> bodies = templates.stream().map(Uploader::gzip).toList();
        org.HdrHistogram.Histogram lateness = new org.HdrHistogram.ConcurrentHistogram(2);
        AtomicInteger next = new AtomicInteger();
        AtomicInteger refused = new AtomicInteger();
        int count = seconds * PER_SECOND;
        try (ServeProcess collector = ServeProcess.start(checkout, data, 0)) {
            long start = System.nanoTime();
            long startMillis = System.currentTimeMillis();
            Uploader.inParallel(32, () -> {
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    long due = start + i * (1_000_000_000L / PER_SECOND);
                    TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
                    // Concatenated gzip members are one stream. Concatenated protobuf messages are one message, in
                    // which later fields win.
                    refused.addAndGet(
                            Uploader.post(
                                                    collector.url(),
                                                    bodies.get(i % INSTANCES % TEMPLATES),
                                                    Uploader.gzip(head(i, "1", startMillis)))
                                            == HttpURLConnection.HTTP_OK
                                    ? 0
                                    : 1);
                    lateness.recordValue(Math.max(0, System.nanoTime() - due));
                    if ((i + 1) % (30 * PER_SECOND) == 0) {
                        out.printf(Locale.ROOT, "%3d s: %s%n", (i + 1) / PER_SECOND, state(collector));
                    }
                }
                return true;
            });
            double rate = count / ((double) (System.nanoTime() - start) / 1e9);
            Top top = collector.client().get("/api/top", List.of(Map.entry("app", "simulated")), Top.class);
            out.printf(
                    Locale.ROOT,
                    "%,d uploads of %.1f KB at %.1f a second; %d refused, %,d stored; answered after %.1f ms (p50), %.0f ms (p99) from when they were due.%n",
                    count,
                    bodies.stream().mapToInt(body -> body.length).average().orElseThrow() / 1e3,
                    rate,
                    refused.get(),
                    top.basis().uploads(),
                    (double) lateness.getValueAtPercentile(50) / 1e6,
                    (double) lateness.getValueAtPercentile(99) / 1e6);
            return rate > 0.99 * PER_SECOND && top.basis().uploads() == count;
        }
    }

    private static String state(ServeProcess collector) throws IOException {
        return (ResidentSet.bytesOf(collector.process().pid()) >> 20) + " MB resident, "
                + collector
                        .process()
                        .handle()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toSeconds() + " s of CPU, "
                + new String(collector.client().bytes("/metrics", List.of()), UTF_8)
                        .lines()
                        .filter(line -> line.matches("sonde_(backlog|segments|stored).*"))
                        .collect(Collectors.joining(", "));
    }

    private static boolean query(Checkout checkout, List<FleetWire.Upload> templates, PrintStream out)
            throws Exception {
        Path data = checkout.cache("fleet").resolve("large/data");
        double bytesEach = fill(data, templates, out);
        try (ServeProcess collector = ServeProcess.start(checkout, data, 0)) {
            // The collector's own first comparison of releases must not run beside the timed ones.
            while (collector
                    .client()
                    .get("/api/releases", List.of(), Overview.class)
                    .comparisons()
                    .isEmpty()) {
                Thread.sleep(500);
            }
            List<Timing> top = new ArrayList<>();
            List<Timing> diff = new ArrayList<>();
            List<Object> common = List.of("--server", collector.url(), "--app", "simulated");
            for (int i = 0; i < REPEATS; i++) {
                top.add(Timing.of(
                        checkout.sonde("fleet", "top", common, "--release", i + 1), data.resolveSibling("top.log")));
                diff.add(Timing.of(
                        checkout.sonde(
                                "fleet", "diff", common, "--before", i + 1, "--after", i + 2, "--min-effect", "1"),
                        data.resolveSibling("diff.log")));
            }
            String metrics = new String(collector.client().bytes("/metrics", List.of()), UTF_8);
            double topSeconds = times("top", top, metrics, out);
            return times("diff", diff, metrics, out) < 3 && topSeconds < 1 && bytesEach < 10;
        }
    }

    private static double times(String name, List<Timing> runs, String metrics, PrintStream out) {
        double median = Quantiles.median(runs, Timing::wallSeconds);
        double inCollector = metrics.lines()
                        .filter(line -> line.startsWith("sonde_request_seconds_total{route=\"/api/" + name))
                        .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                        .sum()
                / runs.size();
        out.printf(
                Locale.ROOT,
                "sonde fleet %s, the whole command: %.2f s (%.2f to %.2f in %d runs), of which %.2f s on average in the collector%n",
                name,
                median,
                Quantiles.of(runs, Timing::wallSeconds, 0),
                Quantiles.of(runs, Timing::wallSeconds, 1),
                runs.size(),
                inCollector);
        return median;
    }

    /** Returns the bytes that a stack sample takes, with its share of the stacks and their names. */
    private static double fill(Path data, List<FleetWire.Upload> templates, PrintStream out) throws Exception {
        try (Store store = new Store(StoreOptions.of(data), out::println)) {
            for (int release = 1
                            + (int) store.folder().live().stream()
                                    .map(Segment::release)
                                    .distinct()
                                    .count();
                    rows(store) < STORED_ROWS;
                    release++) {
                String name = Integer.toString(release);
                long startMillis = 1_750_000_000_000L + 1_000_000L * release;
                Uploader.store(
                        store,
                        UPLOADS_A_RELEASE,
                        i ->
                                templates
                                        .get(Math.floorMod(StoreIds.mix(name.hashCode(), i % INSTANCES), TEMPLATES))
                                        .toBuilder()
                                        .mergeFrom(head(i, name, startMillis))
                                        .build());
            }
        }
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(11));
        try (Store store = new Store(
                new StoreOptions(data, null, StoreOptions.QUERY_LIMIT, StoreOptions.MEMORY_BYTES, null, later),
                out::println)) {
            for (boolean more = true; more; ) {
                more = store.compact();
            }
            Map<SegmentTable, Long> bytes = new EnumMap<>(SegmentTable.class);
            for (Segment segment : store.folder().live()) {
                for (SegmentTable table : SegmentTable.values()) {
                    bytes.merge(
                            table,
                            segment.has(table) ? Files.size(store.folder().file(table, segment.id())) : 0,
                            Long::sum);
                }
            }
            double uploads = store.folder().live().stream()
                    .mapToDouble(segment -> (double) segment.rowsOf(SegmentTable.UPLOADS))
                    .sum();
            double each =
                    Stream.of(SegmentTable.SAMPLES, SegmentTable.SAMPLE_SUMS, SegmentTable.STACKS, SegmentTable.METHODS)
                                    .mapToDouble(table -> (double) bytes.getOrDefault(table, 0L))
                                    .sum()
                            / (uploads * SAMPLES);
            out.printf(
                    Locale.ROOT,
                    "%,d rows of %,.0f uploads in %d segments: %.0f bytes an upload, %.1f bytes a stack sample. %s%n",
                    rows(store),
                    uploads,
                    store.folder().live().size(),
                    bytes.values().stream().mapToDouble(Long::doubleValue).sum() / uploads,
                    each,
                    bytes);
            return each;
        }
    }

    private static long rows(Store store) throws IOException {
        return store.folder().live().stream().mapToLong(Segment::allRows).sum();
    }
}
