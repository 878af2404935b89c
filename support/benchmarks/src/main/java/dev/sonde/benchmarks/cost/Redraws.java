package dev.sonde.benchmarks.cost;

import dev.sonde.examples.Loopback;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.server.CollectorClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;

/**
 * H2's latency while its slice changes. Each step changes a sixteenth of the classes, which is the most that an hourly
 * redraw does. A redraw lasts from its first changed class until a second after its last.
 */
final class Redraws {
    private static final int STEPS = 6;
    private static final long SECOND = 1_000_000_000;
    private static final long STEP_NANOS = 10 * SECOND;
    private static final Pattern REDEFINED = Pattern.compile("\\[(\\d+)ns\\] redefined name=org\\.h2");

    private record Request(long endNanos, long nanos) {}

    private Redraws() {}

    /** For each redraw, the p99 within it against that of the three seconds before. */
    static List<Double> run(CostSetup setup) throws Exception {
        int port = Loopback.freePort();
        String app = "redraw" + port;
        Path log = setup.folder().resolve("redefined.log");
        List<String> command = Mode.BARE.command(setup, Workload.H2, port);
        command.addAll(
                1,
                List.of(
                        Mode.fleetAgent(setup, app) + ",slice=12.5%,period=2s",
                        "-Xlog:redefine+class+load:file=" + log + ":timenanos:filecount=0"));
        CollectorClient collector = new CollectorClient(setup.collector().toString(), "", System.err::println);
        List<Request> requests = new ArrayList<>();
        List<Long> changes = new ArrayList<>();
        try (ServerProcess server =
                        new ServerProcess(command, port, setup.folder().resolve("redraw.log"));
                Load load = new Load(Workload.H2, port)) {
            sendFor(2 * STEP_NANOS, load, requests);
            for (int step = 1; step <= STEPS; step++) {
                collector.setDetail(app, new DetailSetting(null, null, (2 + step) / 16.0, null, null, false));
                changes.add(System.nanoTime());
                sendFor(STEP_NANOS, load, requests);
            }
        }
        List<Long> redefined = REDEFINED
                .matcher(Files.readString(log))
                .results()
                .map(line -> Long.valueOf(line.group(1)))
                .toList();
        List<Double> ratios = new ArrayList<>();
        for (long change : changes) {
            LongSummaryStatistics times = redefined.stream()
                    .mapToLong(Long::longValue)
                    .filter(time -> time > change && time < change + STEP_NANOS)
                    .summaryStatistics();
            if (times.getCount() == 0) {
                throw new IOException("A change of the slice changed no class. See " + log + ".");
            }
            ratios.add(p99(requests, times.getMin(), times.getMax() + SECOND)
                    / p99(requests, change - 3 * SECOND, change));
        }
        return ratios;
    }

    private static void sendFor(long nanos, Load load, List<Request> requests)
            throws IOException, InterruptedException {
        for (long start = System.nanoTime(), end = start + nanos; start < end; start = System.nanoTime()) {
            load.sendOne();
            long now = System.nanoTime();
            requests.add(new Request(now, now - start));
        }
    }

    private static double p99(List<Request> requests, long from, long until) {
        return new DescriptiveStatistics(requests.stream()
                        .filter(one -> one.endNanos >= from && one.endNanos <= until)
                        .mapToDouble(Request::nanos)
                        .toArray())
                .getPercentile(99);
    }
}
