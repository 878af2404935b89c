package dev.sonde.agent.meter;

import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The collector's pauses and collections. {@link PerfData} has the pauses to the nanosecond. The management beans count whole
 * milliseconds, and serve where those counters are off, and for Shenandoah, whose counters include its concurrent work.
 */
final class GarbageCollections implements MetricSource {
    private static final String PAUSE = "vm.gc.pause";
    private static final String COUNT = "vm.gc.count";

    /** Young collections, full ones, and the pauses of concurrent cycles. A collector has only some of the three. */
    private static final List<String> PAUSE_TIMES =
            List.of("sun.gc.collector.0.time", "sun.gc.collector.1.time", "sun.gc.collector.2.time");

    /** G1's concurrent cycle has two pauses. Only JDK 21 and later have a bean for them. */
    private static final String G1_CYCLE_PAUSES = "sun.gc.collector.2.invocations";

    private static final String G1_CYCLE_BEAN = "G1 Concurrent GC";

    private final Instrumentation instrumentation;
    private List<GarbageCollectorMXBean> beans = List.of();
    private @Nullable PerfData counters;
    private boolean g1;

    GarbageCollections(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    @Override
    public List<String> metrics() {
        return List.of(PAUSE, COUNT);
    }

    @Override
    public void read(PendingReadings out) {
        if (out.isFirst()) {
            beans = ManagementFactory.getGarbageCollectorMXBeans();
            g1 = uses("G1");
            counters = uses("Shenandoah") ? null : attach();
        }
        double collections = 0;
        double pauseNanos = 0;
        double cyclePauses = 0;
        // ZGC and Shenandoah have one bean for their cycles and one for the pauses in them.
        for (GarbageCollectorMXBean bean : beans) {
            String name = bean.getName();
            pauseNanos += name.endsWith("Cycles") ? 0 : 1e6 * (double) bean.getCollectionTime();
            if (name.equals(G1_CYCLE_BEAN)) {
                cyclePauses = (double) bean.getCollectionCount();
            } else if (!name.endsWith("Pauses")) {
                collections += (double) bean.getCollectionCount();
            }
        }
        PerfData data = counters;
        if (data != null) {
            pauseNanos = 0;
            for (String counter : PAUSE_TIMES) {
                pauseNanos += data.has(counter) ? data.nanos(counter) : 0;
            }
            cyclePauses = g1 && data.has(G1_CYCLE_PAUSES) ? data.count(G1_CYCLE_PAUSES) : cyclePauses;
        }
        out.process.total(PAUSE, pauseNanos);
        out.process.total(COUNT, collections + Math.ceil(cyclePauses / 2));
    }

    private boolean uses(String collector) {
        return beans.stream().anyMatch(bean -> bean.getName().startsWith(collector));
    }

    private @Nullable PerfData attach() {
        Set<String> names = new HashSet<>(PAUSE_TIMES);
        names.add(G1_CYCLE_PAUSES);
        try {
            PerfData data = PerfData.attach(instrumentation, names);
            return PAUSE_TIMES.stream().anyMatch(data::has) ? data : null;
        } catch (IOException switchedOff) {
            return null;
        }
    }
}
