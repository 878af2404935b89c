package dev.sonde.benchmarks.cost;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Fresh JVMs that warm up together and then take short turns, so that a machine that drifts treats them alike. None is
 * ever suspended: its timers run on between its turns, and {@link Cost#microsARequest} accounts for that.
 */
final class Round implements AutoCloseable {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** Longer than an agent puts work off, apart from a fleet's upload: {@code record} sends a batch each second. */
    private static final Duration BATCH = Duration.ofMillis(1500);

    /** The period of Pyroscope's uploads, so that the watch holds exactly one. */
    private static final int IDLE_SECONDS = 10;

    private static final int COMPILER_LOOK_MILLIS = 200;
    private static final int MOST_COMPILER_LOOKS = 300;

    private final List<Side> sides = new ArrayList<>();
    private final ExecutorService workers = Executors.newFixedThreadPool(PROCESSORS);
    private long launchNanos;

    /** Launches the JVMs together, in a random order. */
    void start(List<HostCommand> commands) throws Exception {
        launchNanos = System.nanoTime();
        List<HostCommand> shuffled = new ArrayList<>(commands);
        Collections.shuffle(shuffled);
        for (HostCommand command : shuffled) {
            sides.add(new Side(command));
        }
        for (Side side : sides) {
            side.awaitStart();
        }
    }

    /** Gives each JVM so many turns. Only as many are loaded at a time as fill the processors, so that the others can compile. */
    void warmUp(int turns) throws InterruptedException, ExecutionException {
        record Waiting(Side side, int turnsLeft) {}
        Queue<Waiting> queue = new ConcurrentLinkedQueue<>();
        sides.forEach(side -> queue.add(new Waiting(side, turns)));
        Callable<Void> worker = () -> {
            for (Waiting next = queue.poll(); next != null; next = queue.poll()) {
                next.side().warmUpTurn();
                if (next.turnsLeft() > 1) {
                    queue.add(new Waiting(next.side(), next.turnsLeft() - 1));
                }
            }
            return null;
        };
        results(Collections.nCopies(
                Math.max(1, PROCESSORS / sides.get(0).command.workload().clients), worker));
    }

    /** Waits until the compilers have worked off the queues that a crowded warm-up leaves. */
    void awaitCompilers() throws IOException, InterruptedException {
        for (Side side : sides) {
            int looks = 0;
            while (looks < MOST_COMPILER_LOOKS && isCompiling(side)) {
                looks++;
            }
        }
    }

    private static boolean isCompiling(Side side) throws IOException, InterruptedException {
        CpuReading before = side.read();
        Thread.sleep(COMPILER_LOOK_MILLIS);
        double nanos = side.read().since(before).entrySet().stream()
                .filter(thread -> ThreadKind.of(thread.getKey()) == ThreadKind.COMPILERS)
                .mapToDouble(thread -> thread.getValue())
                .sum();
        return nanos > 0.05 * COMPILER_LOOK_MILLIS * 1e6;
    }

    /** Turns before a window, so that it inherits as much work that was put off as it leaves behind. */
    void leadIn() throws InterruptedException, ExecutionException {
        takeTurnsUntil(age().plus(BATCH));
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - launchNanos);
    }

    void takeTurnsUntil(Duration age) throws InterruptedException, ExecutionException {
        do {
            takeTurns(1);
        } while (age().compareTo(age) < 0);
    }

    /** Gives each JVM so many turns, one JVM at a time, and in a new order each time round. */
    void takeTurns(int turns) throws InterruptedException, ExecutionException {
        List<Side> order = new ArrayList<>(sides);
        for (int turn = 0; turn < turns; turn++) {
            Collections.shuffle(order);
            for (Side side : order) {
                side.turn();
            }
        }
    }

    void endWindow() throws IOException {
        for (Side side : sides) {
            side.endWindow();
        }
    }

    /** Learns what each JVM uses while no request comes. Other JVMs may work meanwhile, as they do between its turns. */
    void watchIdle(CostSetup setup) throws IOException, InterruptedException {
        Thread.sleep(BATCH.toMillis());
        for (Side side : sides) {
            side.beginIdleWatch();
        }
        long start = System.nanoTime();
        for (int second = 1; second <= Math.min(IDLE_SECONDS, setup.scaled(IDLE_SECONDS)); second++) {
            TimeUnit.NANOSECONDS.sleep(start + TimeUnit.SECONDS.toNanos(second) - System.nanoTime());
            for (Side side : sides) {
                side.endIdleSecond();
            }
        }
    }

    List<Cost> finish() throws InterruptedException, ExecutionException {
        return results(sides.stream().<Callable<Cost>>map(side -> side::finish).toList());
    }

    private <T> List<T> results(List<Callable<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> results = new ArrayList<>();
        for (Future<T> done : workers.invokeAll(tasks)) {
            results.add(done.get());
        }
        return results;
    }

    @Override
    public void close() {
        workers.shutdownNow();
        sides.forEach(Side::close);
    }
}
