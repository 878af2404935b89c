package dev.sonde.benchmarks.fleet;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ServeProcess;
import dev.sonde.common.TargetException;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.store.LockedFile;
import java.io.IOException;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Kills a collector again and again while clients send to it and retry, and checks the count after every restart. */
public final class CrashBenchmark implements Benchmark {
    private static final int CLIENTS = 4;
    private static final long COMPACTION_PATIENCE_NANOS = 4_000_000_000L;

    /** What the rounds came to. */
    public record Result(int acknowledged, int retried, int killedCompacting, List<String> faults) {}

    @Override
    public String usage() {
        return "[ROUNDS] - kill -9 during ingest and compaction, with clients that retry";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        int rounds = arguments.isEmpty() ? 50 : Integer.parseInt(arguments.get(0));
        Result result = rounds(checkout, Files.createTempDirectory(checkout.cache("crash"), "run"), rounds);
        result.faults.forEach(out::println);
        out.printf(
                Locale.ROOT,
                "%d kills, %d of them during a compaction; %,d uploads acknowledged, %,d sent again; %d wrong counts.%n",
                rounds,
                result.killedCompacting,
                result.acknowledged,
                result.retried,
                result.faults.size());
        return result.faults.isEmpty();
    }

    public static Result rounds(Checkout checkout, Path folder, int rounds) throws Exception {
        Path data = folder.resolve("data");
        AtomicInteger next = new AtomicInteger();
        Queue<Integer> again = new ConcurrentLinkedQueue<>();
        Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
        List<String> faults = new ArrayList<>();
        Random random = new Random(1);
        int retried = 0;
        int compacting = 0;
        for (int round = 0; round <= rounds; round++) {
            ExecutorService clients = Executors.newCachedThreadPool();
            try (ServeProcess collector = ServeProcess.start(checkout, data, 0, "-XX:TieredStopAtLevel=1")) {
                // What had no answer is sent again, and with it some that had one.
                acknowledged.stream().limit(5).forEach(again::add);
                for (Integer id = again.poll(); id != null; id = again.poll(), retried++) {
                    if (Uploader.post(collector.url(), Uploader.gzip(SmallFleet.upload(id)))
                            == HttpURLConnection.HTTP_OK) {
                        acknowledged.add(id);
                    }
                }
                check(collector, acknowledged.size(), "after kill " + round, faults);
                for (int i = 0; i < CLIENTS && round < rounds; i++) {
                    clients.execute(() -> send(collector.url(), next, acknowledged, again));
                }
                clients.execute(() -> keepFlushing(collector));
                Thread.sleep(round == rounds ? 0 : 500 + random.nextInt(1000));
                compacting += round % 2 == 1 && round < rounds && awaitCompaction(data, random) ? 1 : 0;
            }
            clients.shutdown();
            if (!clients.awaitTermination(1, TimeUnit.MINUTES)) {
                throw new IOException("A client did not end.");
            }
            for (Path left : list(folder.resolve("tmp"))) {
                Files.delete(left);
            }
        }
        return new Result(acknowledged.size(), retried, compacting, faults);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private static void send(URI collector, AtomicInteger next, Set<Integer> acknowledged, Queue<Integer> again) {
        while (true) {
            int id = next.getAndIncrement();
            try {
                if (Uploader.post(collector, Uploader.gzip(SmallFleet.upload(id))) != HttpURLConnection.HTTP_OK) {
                    throw new IOException("refused");
                }
                acknowledged.add(id);
                LockSupport.parkNanos(5_000_000);
            } catch (IOException e) {
                again.add(id);
                return;
            }
        }
    }

    /** Each query turns the log into segments, which gives compaction its work. */
    private static void keepFlushing(ServeProcess collector) {
        try {
            while (collector.process().isAlive()) {
                collector.client().bytes("/api/releases", List.of());
                LockSupport.parkNanos(20_000_000);
            }
        } catch (TargetException killed) {
            // The collector was killed, which ends the round.
        }
    }

    /** Waits until a merge is under way. A merge holds the lock for several polls; a check for work, only for an instant. */
    private static boolean awaitCompaction(Path data, Random random) throws IOException, InterruptedException {
        int held = 0;
        int wanted = 3 + random.nextInt(6);
        for (long start = System.nanoTime(); held < wanted && System.nanoTime() - start < COMPACTION_PATIENCE_NANOS; ) {
            Thread.sleep(15);
            try (LockedFile claim = LockedFile.attempt(data.resolve("compaction.lock"), true)) {
                held = claim == null ? held + 1 : 0;
            }
        }
        return held == wanted;
    }

    private static void check(ServeProcess collector, long uploads, String when, List<String> faults) {
        if (uploads > 0) {
            Top top = collector.client().get("/api/top", List.of(Map.entry("app", "small")), Top.class);
            if (top.basis().uploads() != uploads
                    || top.useCases().stream()
                            .anyMatch(useCase -> useCase.count() != uploads * SmallFleet.EXECUTIONS)) {
                faults.add(when + ": " + uploads + " uploads were acknowledged, and the collector has "
                        + top.basis().uploads() + " with " + top.useCases());
            }
        }
    }
}
