package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Measures the whole JVM from one mark to the next, for servers in which no hook sees a request begin. */
final class Windows {
    private record Reading(long cpuNanos, long allocatedBytes) {}

    private final Lanes lanes;
    private long markNanos = System.nanoTime();
    private Set<Long> ignored = Set.of();
    private Map<Long, Reading> readings = Map.of();

    Windows(Lanes lanes) {
        this.lanes = lanes;
    }

    /** Ends a window and begins the next, in which the given threads are left out. */
    Wire.Execution.Builder mark(Set<Long> ignoreNext) {
        long now = System.nanoTime();
        Wire.Execution.Builder window =
                Wire.Execution.newBuilder().setStartNanos(markNanos).setEndNanos(now);
        markNanos = now;
        addCosts(window);

        MethodCounters counted = lanes.drainBackground(ignored);
        if (lanes.takeBackgroundLost()) {
            window.setCountsLost(true);
        } else {
            counted.writeTo(window);
        }
        ignored = ignoreNext;
        return window;
    }

    private void addCosts(Wire.Execution.Builder window) {
        ThreadMeter meter = lanes.meter();
        long self = Carrier.idOf(Thread.currentThread());
        Map<Long, Reading> now = new HashMap<>();
        for (long id : meter.threadIds()) {
            Reading reading = new Reading(meter.cpuNanos(id), meter.allocatedBytes(id));
            now.put(id, reading);
            if (id != self && !ignored.contains(id)) {
                Reading before = readings.getOrDefault(id, new Reading(0, 0));
                window.setCpuNanos(window.getCpuNanos() + Math.max(0, reading.cpuNanos - before.cpuNanos));
                window.setAllocatedBytes(
                        window.getAllocatedBytes() + Math.max(0, reading.allocatedBytes - before.allocatedBytes));
            }
        }
        readings = now;
    }
}
