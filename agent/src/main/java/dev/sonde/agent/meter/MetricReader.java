package dev.sonde.agent.meter;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.resources.Descriptors;
import dev.sonde.agent.track.Tracker;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.KernelMetrics;
import dev.sonde.wire.meter.Ticker;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;

/** Reads the metrics of a plan that its tool does not read from outside. */
public final class MetricReader implements AutoCloseable {
    private static final long ALLOWANCE_NANOS = 1_500_000;
    private static final int MAX_OPEN_FILES = 128;

    private final Wire.Plan plan;
    private final Instrumentation instrumentation;
    private final Ticker ticker;
    private final JavaThreadTable javaThreads = new JavaThreadTable();
    private final ThreadNames names;
    private final KernelMetrics kernel;
    private final PerfCounters perf;
    private final ContextSwitches switches;

    public MetricReader(Wire.Plan plan, Instrumentation instrumentation) {
        this.plan = plan;
        this.instrumentation = instrumentation;
        ticker = new Ticker(plan.getMetricsList(), plan.getTickNanos(), HeapBudget.SAMPLING_BYTES, ALLOWANCE_NANOS);
        names = new ThreadNames(javaThreads, plan.getOutsideMetricsCount() > 0);
        kernel =
                new KernelMetrics(Path.of("/"), "self", names::of, () -> Math.min(MAX_OPEN_FILES, Descriptors.share()));
        perf = new PerfCounters(kernel.threads);
        switches = new ContextSwitches(kernel.threads);
    }

    /** Takes the first readings, and notes in {@code started} what cannot be had. */
    public void start(Tracker tracker, Wire.Started.Builder started) throws IOException {
        boolean needsThreads = plan.getSwitches() || ticker.wantsAny(perf.metrics());
        List<String> outside = plan.getOutsideMetricsList().stream()
                .filter(kernel::readsThreadsFor)
                .toList();
        if (needsThreads || !outside.isEmpty() || plan.getMetricsList().stream().anyMatch(kernel::readsThreadsFor)) {
            String cause = ticker.add(names);
            if (!cause.isEmpty()) {
                outside.forEach(metric -> started.putUnavailable(metric, cause));
            }
        }
        kernel.addTo(ticker, needsThreads);
        List.of(
                        perf,
                        new ResidentMemory(),
                        new JavaThreads(javaThreads),
                        new JvmStat(instrumentation),
                        new GarbageCollections(instrumentation),
                        new MemoryMetrics())
                .forEach(ticker::addIfWanted);
        ticker.add(new HookMetrics(tracker));
        if (plan.getSwitches()) {
            started.setNoSwitchesCause(ticker.add(switches));
        }
        started.putAllUnavailable(ticker.causes());
        ticker.startAfresh();
    }

    public void tickUntilClosed() {
        ticker.tickUntilClosed();
    }

    /** Whether the readings have used so much of their room that the next batch should come now. */
    public boolean isCrowded() {
        return ticker.isCrowded();
    }

    /** {@code upToNow} ends the present tick early. */
    public void drainTo(Wire.Batch.Builder batch, boolean upToNow) throws IOException {
        synchronized (ticker) {
            ticker.drainTo(batch, upToNow);
            switches.drainTo(batch);
            perf.drainTo(batch);
        }
    }

    /** Each name is sent once, so this is for a batch that will not be emptied. */
    public void drainNamesTo(Wire.Batch.Builder batch) {
        synchronized (ticker) {
            // The tool may have seen a thread that is newer than the agent's last tick.
            if (plan.getOutsideMetricsCount() > 0) {
                ticker.readNow(names);
            }
            names.drainTo(batch);
        }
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
    public void close() {
        ticker.close();
    }
}
