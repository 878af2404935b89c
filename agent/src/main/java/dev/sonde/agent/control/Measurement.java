package dev.sonde.agent.control;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.meter.MetricReader;
import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.sample.Chunks;
import dev.sonde.agent.sample.FlightEvents;
import dev.sonde.agent.sample.NoSampler;
import dev.sonde.agent.sample.Sampler;
import dev.sonde.agent.track.Tracker;
import dev.sonde.agent.weave.MonitorEntries;
import dev.sonde.agent.weave.Rollout;
import dev.sonde.agent.weave.Weaver;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One plan at work: its probes, its tracker, its sampler and its meter. */
final class Measurement {
    private static final long MIN_TICK_NANOS = 5_000_000;
    private static final long GUARD_NANOS = 500_000_000;

    /** Also the shortest time between two batches, each of which ends a chunk of the sampler. */
    private static final long CROWD_CHECK_NANOS = 50_000_000;

    /** A batch, and the chunks that belong in it. */
    record Collected(Wire.Batch.Builder batch, Chunks samples, Chunks flight) {
        void writeTo(OutputStream out) throws IOException {
            Replies.write(Wire.Reply.newBuilder().setBatch(batch).build(), samples, flight, out);
        }
    }

    private final Wire.Plan plan;
    private final Wire.Started.Builder started;
    private final Tracker tracker;
    private final Weaver weaver;
    private final FlightEvents flight = new FlightEvents();
    private final MetricReader meter;
    private final Consent consent;
    private final Sampler sampler;
    private volatile @Nullable Thread waits;
    private volatile boolean closed;

    /** Null once the measurement has begun. Until then there are only samples. */
    private @Nullable Rollout rollout;

    private boolean tracking;

    /**
     * Taken at the start, since that loads JMX's native libraries. Were the agent to load them later, when the host has no
     * file descriptor left, JMX would stay broken for the host too.
     */
    private final Wire.Host host = HostDescription.describe().build();

    private Measurement(
            Wire.Plan plan,
            Instrumentation instrumentation,
            WritableFolders places,
            Wire.Started.Builder started,
            Sampler sampler,
            Consent consent)
            throws IOException {
        this.sampler = sampler;
        this.consent = consent;
        this.plan = plan;
        this.started = started;
        Tracker.preloadClasses(plan, WritableFolders.NONE, null);
        meter = new MetricReader(plan, instrumentation);
        BudgetShares shares = new BudgetShares(HeapBudget.forTables());
        weaver = new Weaver(instrumentation, plan, null, shares, places);
        tracker = new Tracker(plan, meter::ofOwnThread, places, null, shares);
    }

    /**
     * A gradual plan is only sampling on return, and awaits {@link #weave} and {@link #begin}. If anything fails, as when
     * the host can start no more threads, all that was set up is taken out again.
     */
    static Measurement start(
            Wire.Plan plan, Instrumentation instrumentation, WritableFolders places, Wire.Started.Builder started)
            throws IOException {
        Consent consent = new Consent();
        // The sampler comes first, so that it misses little, and since loading it turns on precise debug information
        // for all that is compiled afterwards.
        Sampler sampler = startSampler(plan, instrumentation, places, started);
        Measurement measurement;
        try {
            measurement = new Measurement(plan, instrumentation, places, started, sampler, consent);
        } catch (IOException | RuntimeException | Error e) {
            sampler.close();
            throw e;
        }
        try {
            measurement.prepare(instrumentation, places);
            if (!plan.getGradual()) {
                measurement.begin();
            }
            return measurement;
        } catch (IOException | RuntimeException | Error e) {
            measurement.close();
            throw e;
        }
    }

    private static Sampler startSampler(
            Wire.Plan plan, Instrumentation instrumentation, WritableFolders places, Wire.Started.Builder started)
            throws IOException {
        try {
            return Sampler.start(plan, places, instrumentation, started);
        } catch (IOException e) {
            // A search can name no method without samples. A recording still has use cases, statements and metrics.
            if (plan.getTraceExecutions()) {
                throw e;
            }
            started.setNoSamplerCause(String.valueOf(e.getMessage()));
            return new NoSampler();
        }
    }

    private void prepare(Instrumentation instrumentation, WritableFolders places) throws IOException {
        AgentThreads.create("guard", this::guardUntilClosed).start();
        flight.start(plan, places, instrumentation, started);
        rollout = weaver.begin(Bridge.classFile("dev/sonde/agent/control/Measurement"));
        started.setMain(System.getProperty("sun.java.command", "").split(" ", 2)[0])
                .setMainThread(HostDescription.mainThread())
                .setOnlySampling(true);
        noteTime();
    }

    boolean hasBegun() {
        return rollout == null;
    }

    /** Takes one step towards the loaded classes' probes. */
    Wire.Weaving weave() {
        Rollout steps = Objects.requireNonNull(rollout);
        steps.step();
        // With only some of its hooks, a request could be seen to begin and never to end.
        if (!tracking && steps.hasHooks()) {
            tracking = true;
            Probes.install(tracker);
        }
        return steps.progress();
    }

    /** Has the JVM compile the methods of these classes anew. */
    void recompile(Set<String> classNames) {
        weaver.weaveAgain(weaver.included(classNames));
    }

    /** A batch with nothing but the descriptions of these classes. */
    Wire.Batch.Builder describe(Set<String> classNames) throws IOException {
        weaver.included(classNames).forEach(weaver::describe);
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        weaver.drainTo(batch);
        return batch;
    }

    /** Finishes the weaving, and starts all that the plan measures beside samples. */
    Wire.Started.Builder begin() throws IOException {
        while (!Objects.requireNonNull(rollout).isDone()) {
            weave();
        }
        rollout = null;
        if (plan.getGradual()) {
            // The sampler has been drained, and remembers the lines of methods by offsets that hooks have since moved.
            sampler.pause();
            sampler.resume("", 0);
        }
        if (plan.getTickNanos() > 0) {
            meter.start(tracker, started);
            AgentThreads.create("meter", meter::tickUntilClosed).start();
        }
        if (plan.getWallIntervalNanos() > 0
                && started.getNoSamplerCause().isEmpty()
                && Runtime.version().feature() >= 21) {
            long tickNanos = Math.max(MIN_TICK_NANOS, plan.getWallIntervalNanos());
            Thread thread = AgentThreads.create("waits", () -> tickUntilClosed(tickNanos));
            thread.start();
            waits = thread;
        }
        tracker.forgetTotals();
        noteTime();
        return started.setOnlySampling(false);
    }

    private void noteTime() {
        started.setNowEpochMillis(System.currentTimeMillis());
        started.setNowTicks(sampler.ticks()).setNowNanos(System.nanoTime());
    }

    /** A tool that is stopped or stuck collects nothing, and the sampler's file would grow without end. */
    private void guardUntilClosed() {
        while (!closed) {
            Thread.interrupted();
            LockSupport.parkNanos(GUARD_NANOS);
            try {
                sampler.keepWithinLimits();
            } catch (OutOfMemoryError hostMayRecover) {
                // The next look tries again.
            }
        }
    }

    private void tickUntilClosed(long tickNanos) {
        tracker.awaitFirstPark();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        while (!closed) {
            // CPU time and not the clock, which would also make a tick look long if a garbage collection fell into it.
            long start = threads.getCurrentThreadCpuTime();
            try {
                tracker.tick();
            } catch (OutOfMemoryError hostMayRecover) {
                // The next tick finds the same waits.
            }
            // Thousands of new waits make a long tick; resting in proportion keeps this to a fifth of a core.
            LockSupport.parkNanos(Math.max(tickNanos, 4 * (threads.getCurrentThreadCpuTime() - start)));
        }
    }

    List<Wire.MonitorLine> monitorLines(Set<String> classNames) {
        List<Wire.MonitorLine> lines = new ArrayList<>();
        weaver.included(classNames).forEach(type -> lines.addAll(MonitorEntries.of(type)));
        return lines;
    }

    /** Returns why the phase's event cannot be sampled, or an empty text. */
    String enter(Wire.Phase phase) {
        // The sampler remembers each method's lines by their offsets, so it must never see the woven code.
        sampler.pause();
        weaver.countFlow(phase.getCounting());
        return phase.getCounting() ? "" : sampler.resume(phase.getEvent(), phase.getInterval());
    }

    boolean consentStillHolds() {
        return consent.stillHolds();
    }

    Wire.Host host() {
        return host;
    }

    Tracker tracker() {
        return tracker;
    }

    /** Waits for the host's exit, and returns whether it came. Ends early when the tracker or the meter needs a batch. */
    boolean awaitExit(CountDownLatch hostExits, long nanos) throws InterruptedException {
        tracker.releaseBatch();
        long deadline = System.nanoTime() + nanos;
        while (!hostExits.await(Math.min(CROWD_CHECK_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS)) {
            if (System.nanoTime() - deadline >= 0 || tracker.isCrowded() || meter.isCrowded()) {
                return false;
            }
        }
        return true;
    }

    /** The order lets the tool explain every sample by this batch's spans and classes, or by earlier ones. */
    Collected collect(boolean hostExits, boolean toolLeaves) throws IOException {
        if (!hasBegun()) {
            return collectSamples(hostExits);
        }
        tracker.awaitSettled();
        if (waits != null) {
            // Wakes the thread that records waits. Its long pause after a busy tick must not leave the next batch
            // without waits.
            LockSupport.unpark(waits);
        }
        Chunks samples = sampler.drain(hostExits);
        Wire.Batch.Builder batch = Wire.Batch.newBuilder()
                .setSamplesLostCause(samples.gap())
                .putAllThreadCpuNanos(samples.threadCpuNanos());
        meter.drainTo(batch, hostExits || toolLeaves);
        Chunks events = flight.drainTo(batch, hostExits || toolLeaves, hostExits);
        tracker.drainTo(batch);
        // A search measures only the requests that its own user sends.
        if (!consent.heldThroughout() && tracker.keepsTotals()) {
            // The readings that are still held back are from the same time without consent.
            meter.drainTo(batch, true);
            flight.drainTo(batch, !batch.hasFlight(), hostExits);
            batch.clear().setWithheld(true);
            tracker.forgetSentStacks();
            samples = Chunks.NONE;
            events = Chunks.NONE;
        }
        batch.setNowTicks(sampler.ticks()).setNowNanos(System.nanoTime());
        meter.drainNamesTo(batch);
        weaver.drainTo(batch);
        return new Collected(batch.setLast(hostExits), samples, events);
    }

    private Collected collectSamples(boolean hostExits) throws IOException {
        Chunks samples = sampler.drain(hostExits);
        boolean withheld = !consent.heldThroughout();
        Wire.Batch.Builder batch = Wire.Batch.newBuilder().setWithheld(withheld);
        if (withheld) {
            flight.drainTo(Wire.Batch.newBuilder(), true, hostExits);
        } else {
            batch.setSamplesLostCause(samples.gap()).putAllThreadCpuNanos(samples.threadCpuNanos());
        }
        batch.setNowTicks(sampler.ticks()).setNowNanos(System.nanoTime());
        weaver.drainTo(batch);
        return new Collected(batch.setLast(hostExits), withheld ? Chunks.NONE : samples, Chunks.NONE);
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
