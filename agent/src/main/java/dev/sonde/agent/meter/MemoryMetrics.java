package dev.sonde.agent.meter;

import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The heap, and the buffers outside it. */
final class MemoryMetrics implements MetricSource {
    private List<BufferPoolMXBean> pools = List.of();

    @Override
    public List<String> metrics() {
        return List.of("vm.heap.used", "vm.heap.committed", "native.memory.direct", "native.memory.mapped");
    }

    @Override
    public void read(PendingReadings out) {
        if (out.isFirst()) {
            pools = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class);
        }
        long committed = Runtime.getRuntime().totalMemory();
        out.process.value("vm.heap.committed", (double) committed);
        out.process.value("vm.heap.used", (double)
                Math.max(0, committed - Runtime.getRuntime().freeMemory()));
        for (BufferPoolMXBean pool : pools) {
            out.process.value("native.memory.".concat(pool.getName()), (double) pool.getMemoryUsed());
        }
    }
}
