package dev.sonde.agent.meter;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.HostThread;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import dev.sonde.wire.meter.ThreadTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Traces when each thread comes onto a processor and leaves it, from the tick after its birth. */
final class ContextSwitches implements MetricSource {
    /** A switch takes 13 bytes, and up to half as much again in a list that has just grown. */
    private static final long MAX_WAITING = HeapBudget.SAMPLING_BYTES / 2 / 20;

    private final ThreadTable threads;
    private final Map<HostThread, Optional<SwitchRing>> rings = new HashMap<>();
    private final Map<Long, Wire.Switches.Builder> byThread = new HashMap<>();
    private long waiting;
    private long lostSwitches;
    private long lostThreads;

    ContextSwitches(ThreadTable threads) {
        this.threads = threads;
    }

    @Override
    public List<String> metrics() {
        return List.of();
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        Set<HostThread> alive = new HashSet<>(threads.all());
        for (Iterator<Map.Entry<HostThread, Optional<SwitchRing>>> all =
                        rings.entrySet().iterator();
                all.hasNext(); ) {
            Map.Entry<HostThread, Optional<SwitchRing>> entry = all.next();
            long id = entry.getKey().metrics.thread;
            entry.getValue().ifPresent(ring -> drain(ring, id));
            if (!alive.remove(entry.getKey())) {
                entry.getValue().ifPresent(SwitchRing::close);
                all.remove();
            }
        }
        for (HostThread born : alive) {
            try {
                rings.put(born, born.isAgent() ? Optional.empty() : SwitchRing.open(born.tid));
            } catch (IOException e) {
                if (out.isFirst()) {
                    throw e;
                }
                rings.put(born, Optional.empty());
                lostThreads++;
            }
        }
    }

    private void drain(SwitchRing ring, long thread) {
        Wire.Switches.Builder switches = waiting < MAX_WAITING
                ? byThread.computeIfAbsent(
                        thread, absent -> Wire.Switches.newBuilder().setThread(thread))
                : Wire.Switches.newBuilder();
        int before = switches.getTimeNanosCount();
        lostSwitches += ring.drainTo(switches);
        if (waiting < MAX_WAITING) {
            waiting += switches.getTimeNanosCount() - before;
        } else {
            lostSwitches += switches.getTimeNanosCount();
        }
    }

    void drainTo(Wire.Batch.Builder batch) {
        byThread.values().stream()
                .filter(switches -> switches.getTimeNanosCount() > 0)
                .forEach(batch::addSwitches);
        byThread.clear();
        waiting = 0;
        if (lostSwitches > 0) {
            batch.putLosses("context switches were lost, since a buffer was full", lostSwitches);
        }
        if (lostThreads > 0) {
            batch.putLosses("threads have no context switches, since the kernel gave no buffer for them", lostThreads);
        }
        batch.setEventsLost(batch.getEventsLost() || lostSwitches > 0 || lostThreads > 0);
        lostSwitches = 0;
        lostThreads = 0;
    }

    @Override
    public void close() {
        rings.values().forEach(ring -> ring.ifPresent(SwitchRing::close));
        rings.clear();
    }
}
