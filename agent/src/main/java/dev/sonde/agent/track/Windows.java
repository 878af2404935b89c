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
    private Tally counted = new Tally();
    private Set<Long> ignored = Set.of();
    private Tally countedByIgnored = new Tally();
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

        // An ignored thread runs on while it is read, so both totals must come from one reading of it.
        Tally total = new Tally();
        Tally byIgnored = new Tally();
        Tally byIgnoredNext = new Tally();
        lanes.addRetired(total);
        for (ThreadLane lane : lanes.all()) {
            Tally own = new Tally();
            lane.background.addTo(own);
            total.add(own, 1);
            byIgnored.add(own, ignored.contains(lane.id) ? 1 : 0);
            byIgnoredNext.add(own, ignoreNext.contains(lane.id) ? 1 : 0);
        }
        Tally change = new Tally();
        change.add(total, 1);
        change.add(counted, -1);
        change.add(byIgnored, -1);
        change.add(countedByIgnored, 1);
        change.writeTo(window);
        counted = total;
        countedByIgnored = byIgnoredNext;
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
