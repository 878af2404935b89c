package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;

/**
 * Makes up for time without samples. An upload's executions are counted all the time, so with fewer samples each of them
 * would look cheaper, and a release that lost samples would look like an improvement.
 */
final class SampleGaps {
    private long drainedNanos;
    private long sampledNanos;
    private long missedNanos;
    private boolean everSampled;

    SampleGaps(long nowNanos) {
        drainedNanos = nowNanos;
    }

    /** Call it at each drain, with whether the time since the last one has its samples. */
    void drained(boolean sampled, long nowNanos) {
        sampledNanos += sampled ? nowNanos - drainedNanos : 0;
        missedNanos += sampled ? 0 : nowNanos - drainedNanos;
        drainedNanos = nowNanos;
    }

    /**
     * The samples that there are stand for the whole upload if they cover half of its time. Otherwise its executions are left
     * out. An instance whose sampler has never run still sends its counts and latencies.
     */
    void makeUpIn(FleetWire.Upload.Builder upload) {
        everSampled |= sampledNanos > 0;
        if (missedNanos > sampledNanos && everSampled) {
            upload.clearGroups().putLosses("uploads are left out, since most of their time has no samples", 1);
        } else if (missedNanos > 0 && sampledNanos > 0) {
            double factor = 1 + (double) missedNanos / (double) sampledNanos;
            for (int i = 0; i < upload.getGroupsCount(); i++) {
                upload.setGroups(i, scale(upload.getGroups(i).toBuilder(), factor, factor));
            }
        }
        sampledNanos = 0;
        missedNanos = 0;
    }

    /** Scales what the sampler measured, and nothing else. */
    static FleetWire.Group.Builder scale(FleetWire.Group.Builder group, double cpuFactor, double wallFactor) {
        for (int i = 0; i < group.getStacksCount(); i++) {
            FleetWire.Stack stack = group.getStacks(i);
            if (stack.getKind() == FleetWire.Stack.Kind.CPU || stack.getKind() == FleetWire.Stack.Kind.WALL) {
                double factor = stack.getKind() == FleetWire.Stack.Kind.CPU ? cpuFactor : wallFactor;
                group.setStacks(i, stack.toBuilder().setAmount(Math.round(factor * (double) stack.getAmount())));
            }
        }
        return group;
    }
}
