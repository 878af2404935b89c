package dev.sonde.agent.sample;

/**
 * A clock that runs as fast as the process uses CPU time, and never faster than real time. What is done so many times in
 * each of its seconds costs a lightly loaded host no larger a share than a busy one.
 */
final class BusyClock {
    /** This fraction of all time passes anyway, so that a resting host has its rates looked at again. */
    private static final int IDLE_DIVISOR = 10;

    private long lastNanos;
    private long lastCpuNanos;
    private long busyNanos;

    /** Real time stands in where the CPU time is 0, which means unknown. */
    long advance(long nowNanos, long cpuNanos) {
        long passed = nowNanos - lastNanos;
        long used = cpuNanos == 0 || lastCpuNanos == 0 ? passed : cpuNanos - lastCpuNanos;
        busyNanos += Math.max(passed / IDLE_DIVISOR, Math.min(passed, used));
        lastNanos = nowNanos;
        lastCpuNanos = cpuNanos;
        return busyNanos;
    }
}
