package dev.sonde.agent.sample;

/**
 * How to set the CPU timers that sample in place of perf events. The kernel looks at a thread's timer only in the ticks
 * that find the thread running, and sends one signal however many intervals have passed. So an interval below a tick
 * gives fewer samples than it implies, and even one of a whole tick loses 37% of a thread that runs in short bursts. A
 * timer that is due in every tick does best, and its sample stands for a tick. What is still missed is made up for by
 * {@link dev.sonde.wire.TimerWeights}.
 *
 * @param intervalNanos what the timer is set to
 * @param sampleNanos the CPU time that a sample then stands for
 */
record CpuTimer(long intervalNanos, long sampleNanos) {
    /** Short bursts lose {@code exp(-ticks)} of their samples: 8% at this many ticks, the default on most kernels. */
    private static final double SAFE_TICKS = 2.5;

    /** A timer of this fraction of a tick is due in 99 of 100. */
    private static final int PARTS_OF_TICK = 50;

    /** Of a kernel with 100 ticks a second, the fewest that Linux offers on x86 and ARM64. */
    private static final long LONGEST_TICK_NANOS = 10_000_000;

    /** Takes a tick of 0 for one that is not known. */
    static CpuTimer of(long wantedNanos, long tickNanos) {
        if (tickNanos == 0) {
            long safe = Math.max(wantedNanos, (long) (SAFE_TICKS * LONGEST_TICK_NANOS));
            return new CpuTimer(safe, safe);
        }
        return (double) wantedNanos >= SAFE_TICKS * (double) tickNanos
                ? new CpuTimer(wantedNanos, wantedNanos)
                : new CpuTimer(tickNanos / PARTS_OF_TICK, tickNanos);
    }
}
