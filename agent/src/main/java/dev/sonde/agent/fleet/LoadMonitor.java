package dev.sonde.agent.fleet;

import dev.sonde.agent.resources.ProcessCpu;
import dev.sonde.wire.Governor;
import java.util.ArrayList;
import java.util.List;

/** Measures how busy the process is and how many calls the probes see, and has the governor act on it. */
final class LoadMonitor {
    private static final long READING_NANOS = 1_000_000_000;

    /** The CPU time that must have passed before the rate of calls is trusted. */
    private static final double ENOUGH_CPU_NANOS = 5e9;

    private long tickNanos = System.nanoTime();
    private long readNanos = tickNanos;
    private long readCpuNanos = -1;
    private double load = 1;
    private double calls;
    private double cpuNanos;
    private double seconds;

    void govern(List<Group> groups, double budget) {
        long now = System.nanoTime();
        if (readCpuNanos < 0 || now - readNanos >= READING_NANOS) {
            long cpu = ProcessCpu.nanos();
            // Without a file descriptor to spare it reads 0, which says nothing of the load.
            if (cpu > 0) {
                load = readCpuNanos < 0 ? load : (double) (cpu - readCpuNanos) / (double) (now - readNanos);
                readCpuNanos = cpu;
                readNanos = now;
            }
        }
        double elapsed = (double) (now - tickNanos) / 1e9;
        tickNanos = now;
        List<Governor.Demand> demands = new ArrayList<>();
        for (Group group : groups) {
            demands.add(group.demand(elapsed));
        }
        double[] probabilities = Governor.probabilities(demands, budget, load);
        for (int i = 0; i < probabilities.length; i++) {
            groups.get(i).probability = probabilities[i];
            calls += elapsed * demands.get(i).perSecond() * demands.get(i).calls();
        }
        cpuNanos += load * elapsed * 1e9;
        seconds += elapsed;
    }

    /** The slice that the budget allows, judged by the time since the last answer; 0 if that was too little. */
    double affordable(double inclusion, double budget) {
        if (cpuNanos < ENOUGH_CPU_NANOS) {
            return 0;
        }
        double affordable = Governor.affordable(calls / seconds, inclusion, budget, cpuNanos / 1e9 / seconds);
        startOver();
        return affordable;
    }

    /** The processors that the process kept busy in the last second. */
    double load() {
        return load;
    }

    void startOver() {
        calls = 0;
        cpuNanos = 0;
        seconds = 0;
    }
}
