package dev.sonde.agent.meter;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.track.Tracker;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** Reads a plan's sources at each tick. */
public final class MetricReader implements AutoCloseable {
    /** The CPU time that a source may take in a tick. One that takes more, for thousands of threads, is read less often. */
    private static final long ALLOWANCE_NANOS = 1_500_000;

    /** The extra CPU time for the first readings, which load classes and are interpreted. */
    private static final long SAVINGS_NANOS = 100_000_000;

    /** Readings wait on the host's heap, so they pause while the tool is stopped or stuck. */
    private static final long MAX_UNDRAINED_NANOS = 20_000_000_000L;

    /** Each batch ends a chunk of the sampler, so the readings of very many threads must not call for one at each tick. */
    private static final long LEAST_BATCH_NANOS = 300_000_000;

    private static final class Turn {
        final MetricSource source;
        long lastNanos;
        long creditNanos = SAVINGS_NANOS;

        Turn(MetricSource source) {
            this.source = source;
        }
    }

    private final Wire.Plan plan;
    private final Instrumentation instrumentation;
    private final PendingReadings readings;
    private final ThreadTable threads = new ThreadTable();
    private final PerfCounters perf = new PerfCounters(threads);
    private final ContextSwitches switches = new ContextSwitches(threads);
    private final List<Turn> turns = new ArrayList<>();
    private final Map<String, Long> losses = new HashMap<>();
    private long undrainedTicks;
    private volatile boolean crowded;
    private volatile boolean closed;

    public MetricReader(Wire.Plan plan, Instrumentation instrumentation) {
        this.plan = plan;
        this.instrumentation = instrumentation;
        this.readings = new PendingReadings(plan.getMetricsList());
    }

    /** Takes the first readings, and notes in {@code started} what cannot be had. */
    public synchronized void start(Tracker tracker, Wire.Started.Builder started) {
        List<MetricSource> byThread = List.of(new ThreadStats(threads), perf);
        if (plan.getSwitches()
                || readings.wantsAny(threads.metrics())
                || byThread.stream().anyMatch(this::isWanted)) {
            tryOut(threads);
        }
        List<MetricSource> sources = new ArrayList<>(byThread);
        sources.addAll(KernelFiles.all(Path.of("/")));
        sources.addAll(List.of(
                new JavaThreads(),
                new JvmStat(instrumentation),
                new GarbageCollections(instrumentation),
                new MemoryMetrics()));
        sources.stream().filter(this::isWanted).forEach(this::tryOut);
        tryOut(new HookMetrics(tracker));
        if (plan.getSwitches()) {
            started.setNoSwitchesCause(tryOut(switches));
        }
        readings.causes.forEach(started::putUnavailable);
        // Those readings took long, and were spread over that time.
        tick(true);
        readings.drainTo(Wire.Batch.newBuilder());
    }

    private boolean isWanted(MetricSource source) {
        return readings.wantsAny(source.metrics());
    }

    /** Returns why the source failed, or nothing. */
    private String tryOut(MetricSource source) {
        Turn turn = new Turn(source);
        String cause = "";
        try {
            turn.lastNanos = System.nanoTime();
            read(turn, turn.lastNanos);
            turns.add(turn);
        } catch (IOException | RuntimeException | LinkageError e) {
            cause = e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString();
            source.close();
        }
        for (String metric : source.metrics()) {
            if (readings.wants(metric) && (!cause.isEmpty() || !readings.given.contains(metric))) {
                readings.causes.putIfAbsent(metric, cause.isEmpty() ? "this system does not report it" : cause);
            }
        }
        return cause;
    }

    private void read(Turn turn, long nowNanos) throws IOException {
        readings.fromNanos = turn.lastNanos;
        readings.untilNanos = nowNanos;
        turn.source.read(readings);
        // After a failure, the next reading of each sum covers this stretch too.
        turn.lastNanos = nowNanos;
    }

    public void tickUntilClosed() {
        long due = System.nanoTime();
        while (!closed) {
            // After a pause of the JVM it does not hurry to catch up.
            due = Math.max(due + plan.getTickNanos(), System.nanoTime() + plan.getTickNanos() / 2);
            for (long left = due - System.nanoTime(); left > 0 && !closed; left = due - System.nanoTime()) {
                Thread.interrupted();
                LockSupport.parkNanos(left);
            }
            try {
                tick(false);
            } catch (OutOfMemoryError hostMayRecover) {
                // The next reading covers this tick too.
            }
        }
    }

    private synchronized void tick(boolean whateverItCosts) {
        if (++undrainedTicks * plan.getTickNanos() > MAX_UNDRAINED_NANOS && !whateverItCosts) {
            losses.merge("ticks have no readings of their own, since Sonde did not collect them", 1L, Long::sum);
            return;
        }
        if (readings.isFull() && !whateverItCosts) {
            losses.merge(
                    "ticks have no readings of their own, since the agent's share of the heap was used up",
                    1L,
                    Long::sum);
            return;
        }
        long now = System.nanoTime();
        for (Turn turn : turns) {
            turn.creditNanos = Math.min(SAVINGS_NANOS, turn.creditNanos + ALLOWANCE_NANOS);
            if (turn.creditNanos > 0 || whateverItCosts) {
                long before = JavaThreads.BEAN.getCurrentThreadCpuTime();
                try {
                    read(turn, now);
                } catch (IOException | RuntimeException | Error e) {
                    losses.merge(
                            "readings of metrics failed, as with "
                                    + (e instanceof IOException
                                            ? e.getMessage()
                                            : e.getClass().getName()),
                            1L,
                            Long::sum);
                }
                turn.creditNanos -= JavaThreads.BEAN.getCurrentThreadCpuTime() - before;
            }
        }
        crowded = readings.isCrowded() && undrainedTicks * plan.getTickNanos() >= LEAST_BATCH_NANOS;
    }

    /** Whether the readings have used so much of their room that the next batch should come now. */
    public boolean isCrowded() {
        return crowded;
    }

    /** {@code upToNow} ends the present tick early. */
    public synchronized void drainTo(Wire.Batch.Builder batch, boolean upToNow) {
        if (upToNow) {
            tick(true);
        }
        readings.drainTo(batch);
        switches.drainTo(batch);
        perf.drainTo(batch);
        batch.setEventsLost(batch.getEventsLost() || !losses.isEmpty());
        undrainedTicks = 0;
        crowded = false;
        batch.putAllLosses(losses);
        losses.clear();
    }

    /** See {@link OwnCounters}. */
    public LongSupplier ofOwnThread(String metric) {
        long id = Carrier.idOf(Carrier.current());
        return switch (metric) {
            case "os.cpu.time" -> () -> JavaThreads.BEAN.getThreadCpuTime(id);
            case "vm.alloc.bytes" -> () -> JavaThreads.BEAN.getThreadAllocatedBytes(id);
            default -> perf.ofOwnThread(metric);
        };
    }

    @Override
    public synchronized void close() {
        closed = true;
        turns.forEach(turn -> turn.source.close());
        turns.clear();
    }
}
