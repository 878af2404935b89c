package dev.sonde.agent.control;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.meter.Meter;
import dev.sonde.agent.sample.FlightEvents;
import dev.sonde.agent.sample.Sampler;
import dev.sonde.agent.track.Tracker;
import dev.sonde.agent.weave.Weaver;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One plan at work: its probes, its tracker, its sampler and its meter. */
final class Measurement {
    private static final long MIN_TICK_NANOS = 5_000_000;

    private final Tracker tracker;
    private final Weaver weaver;
    private final Sampler sampler;
    private final FlightEvents flight;
    private final Meter meter;
    private final Consent consent = new Consent();
    private volatile @Nullable Thread waits;
    private volatile boolean closed;

    private Measurement(Tracker tracker, Weaver weaver, Sampler sampler, FlightEvents flight, Meter meter) {
        this.tracker = tracker;
        this.weaver = weaver;
        this.sampler = sampler;
        this.flight = flight;
        this.meter = meter;
    }

    static Measurement start(Wire.Plan plan, Instrumentation instrumentation, Path dir, Wire.Started.Builder started)
            throws IOException {
        Tracker.rehearse(plan, dir, null);
        Meter meter = new Meter(plan, instrumentation);
        Tracker tracker = new Tracker(plan, meter::ofOwnThread, dir, null);
        // The sampler comes first: loading it turns on precise debug information, and weaving then has the included
        // code compiled anew with that.
        Sampler sampler = Sampler.start(plan, dir, instrumentation, started);
        Measurement measurement =
                new Measurement(tracker, new Weaver(instrumentation, plan, null), sampler, new FlightEvents(), meter);
        try {
            measurement.flight.start(plan, dir, started);
            Probes.install(tracker);
            measurement.weaver.apply(Bridge.classFile("dev/sonde/agent/control/Measurement"));
            tracker.forgetTotals();
            if (plan.getTickNanos() > 0) {
                meter.start(tracker, started);
                Startup.thread("meter", meter::tickUntilClosed).start();
            }
        } catch (IOException | RuntimeException | Error e) {
            measurement.close();
            throw e;
        }
        if (plan.getWallIntervalNanos() > 0 && Runtime.version().feature() >= 21) {
            long tickNanos = Math.max(MIN_TICK_NANOS, plan.getWallIntervalNanos());
            measurement.waits = Startup.thread("waits", () -> measurement.tickUntilClosed(tickNanos));
            measurement.waits.start();
        }
        started.setMain(System.getProperty("sun.java.command", "").split(" ", 2)[0])
                .setMainThread(Host.mainThread())
                .setNowEpochMillis(System.currentTimeMillis());
        started.setNowTicks(sampler.ticks()).setNowNanos(System.nanoTime());
        return measurement;
    }

    private void tickUntilClosed(long tickNanos) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        while (!closed) {
            // Not the clock, by which a tick that met a collection would be long too.
            long start = threads.getCurrentThreadCpuTime();
            tracker.tick();
            // Thousands of new waits make a long tick; resting in proportion keeps this to a fifth of a core.
            LockSupport.parkNanos(Math.max(tickNanos, 4 * (threads.getCurrentThreadCpuTime() - start)));
        }
    }

    /** Returns why the phase's event cannot be sampled, or an empty text. */
    String enter(Wire.Phase phase) throws IOException {
        // The sampler remembers each method's lines by their offsets, so it must never see the woven code.
        sampler.pause();
        weaver.countFlow(phase.getCounting());
        return phase.getCounting() ? "" : sampler.resume(phase.getEvent(), phase.getInterval());
    }

    Tracker tracker() {
        return tracker;
    }

    /** The order lets the tool explain every sample by this batch's spans and classes, or by earlier ones. */
    Wire.Batch.Builder collect(boolean hostExits, boolean toolLeaves) throws IOException {
        tracker.awaitSettled();
        if (waits != null) {
            // Its rest after one crowded tick must not cost the next batch its waits.
            LockSupport.unpark(waits);
        }
        Wire.Batch.Builder batch = Wire.Batch.newBuilder().setJfr(sampler.drain(hostExits));
        meter.drainTo(batch, hostExits || toolLeaves);
        flight.drainTo(batch, hostExits || toolLeaves, hostExits);
        tracker.drainTo(batch);
        // A search measures only the requests that its own user sends.
        if (!consent.heldThroughout() && tracker.keepsTotals()) {
            // What they hold back is from the same time.
            meter.drainTo(batch, true);
            flight.drainTo(batch, !batch.hasFlight(), hostExits);
            batch.clear().setWithheld(true);
        }
        batch.setNowTicks(sampler.ticks()).setNowNanos(System.nanoTime());
        weaver.drainTo(batch);
        return batch.setLast(hostExits);
    }

    void close() throws IOException {
        closed = true;
        try (sampler;
                flight;
                meter) {
            weaver.remove();
        } finally {
            Probes.install(null);
            tracker.close();
        }
    }
}
