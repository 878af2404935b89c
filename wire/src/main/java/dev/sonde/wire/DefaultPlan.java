package dev.sonde.wire;

/** What a recording measures by default, whether a tool makes it or the agent alone. */
public final class DefaultPlan {
    private static final int WALL_INTERVALS = 5;
    private static final long ALLOC_INTERVAL_BYTES = 1 << 20;
    private static final int ALLOC_SAMPLES_PER_SECOND = 50;
    private static final long LOCK_INTERVAL_NANOS = 1_000_000;

    private DefaultPlan() {}

    public static Wire.Plan.Builder sampling(long cpuIntervalNanos) {
        return Wire.Plan.newBuilder()
                .setCpuIntervalNanos(cpuIntervalNanos)
                .setWallIntervalNanos(WALL_INTERVALS * cpuIntervalNanos)
                .setAllocIntervalBytes(ALLOC_INTERVAL_BYTES)
                .setAllocSamplesPerSecond(ALLOC_SAMPLES_PER_SECOND)
                .setLockIntervalNanos(LOCK_INTERVAL_NANOS)
                .setOutcalls(true)
                .setRepeats(true);
    }
}
