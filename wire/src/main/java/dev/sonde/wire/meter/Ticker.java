package dev.sonde.wire.meter;

import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Reads its sources at each tick, while it holds its own monitor. */
public final class Ticker implements AutoCloseable {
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

        /** Asking for CPU time is a system call, so that is done only for a source that was slow by the clock. */
        boolean slow;

        Turn(MetricSource source) {
            this.source = source;
        }
    }

    private final long tickNanos;
    private final long allowanceNanos;
    private final PendingReadings readings;
    private final List<Turn> turns = new ArrayList<>();
    private final Map<String, Long> losses = new HashMap<>();
    private long undrainedTicks;
    private volatile boolean crowded;
    private volatile boolean closed;

    /**
     * @param maxBytes the heap for readings and for the state of threads
     * @param allowanceNanos the CPU time that a source may take in a tick; one that takes more, for thousands of threads, is
     *     read less often
     */
    public Ticker(Collection<String> metrics, long tickNanos, long maxBytes, long allowanceNanos) {
        this.tickNanos = tickNanos;
        this.allowanceNanos = allowanceNanos;
        this.readings = new PendingReadings(metrics, maxBytes);
    }

    public boolean wantsAny(List<String> metrics) {
        return readings.wantsAny(metrics);
    }

    public void addIfWanted(MetricSource source) {
        if (wantsAny(source.metrics())) {
            add(source);
        }
    }

    /** Whether one of the sources has read that metric, and none has failed to. */
    public synchronized boolean gives(String metric) {
        return readings.given.contains(metric) && !readings.causes.containsKey(metric);
    }

    /** The wanted metrics that the sources cannot give, with the causes. */
    public synchronized Map<String, String> causes() {
        return Map.copyOf(readings.causes);
    }

    /** Drops all that has been read. The first readings take long, and are spread over that time. */
    public synchronized void startAfresh() throws IOException {
        drainTo(Wire.Batch.newBuilder(), true);
    }

    /** Takes the source's first reading. Returns why it failed, and then drops it, or else nothing. */
    public synchronized String add(MetricSource source) {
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
            due = Math.max(due + tickNanos, System.nanoTime() + tickNanos / 2);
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
        if (++undrainedTicks * tickNanos > MAX_UNDRAINED_NANOS && !whateverItCosts) {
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
            turn.creditNanos = Math.min(SAVINGS_NANOS, turn.creditNanos + allowanceNanos);
            if (turn.creditNanos > 0 || whateverItCosts) {
                take(turn, now);
            }
        }
        crowded = readings.isCrowded() && undrainedTicks * tickNanos >= LEAST_BATCH_NANOS;
    }

    private void take(Turn turn, long nowNanos) {
        long start = System.nanoTime();
        long before = turn.slow ? cpuNanos() : 0;
        try {
            read(turn, nowNanos);
        } catch (IOException | RuntimeException | Error e) {
            String cause =
                    e instanceof IOException ? e.getMessage() : e.getClass().getName();
            losses.merge("readings of metrics failed, as with " + cause, 1L, Long::sum);
        }
        turn.creditNanos -= turn.slow ? cpuNanos() - before : 0;
        turn.slow = System.nanoTime() - start > allowanceNanos;
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Reads one of its sources between two ticks. */
    public synchronized void readNow(MetricSource source) {
        for (Turn turn : turns) {
            if (turn.source.equals(source) && turn.creditNanos > 0) {
                take(turn, System.nanoTime());
            }
        }
    }

    /** Whether the readings have used so much of their room that the next batch should come now. */
    public boolean isCrowded() {
        return crowded;
    }

    /** {@code upToNow} ends the present tick early. */
    public synchronized void drainTo(Wire.Batch.Builder batch, boolean upToNow) throws IOException {
        if (upToNow) {
            tick(true);
        }
        readings.drainTo(batch);
        batch.setEventsLost(batch.getEventsLost() || !losses.isEmpty());
        undrainedTicks = 0;
        crowded = false;
        batch.putAllLosses(losses);
        losses.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        turns.forEach(turn -> turn.source.close());
        turns.clear();
    }
}
