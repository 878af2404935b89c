package dev.sonde.agent.fleet;

import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** What one group's measured executions called, since the last upload. */
final class StepSums {
    /** A sum with its place in the map, and its message. */
    static final int SUM_BYTES = 160;

    private static final class Sum {
        double calls;
        double hits;
        double ranks;
        long seen;
        long lastExecution;
    }

    /** How many there have been, which tells the host's threads whether more stacks are wanted. */
    volatile int stacks;

    private final Map<Integer, Sum> byMethod = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom();
    private long measured;
    private long exposureNanos;
    private double weights;
    private double weight;
    private long places;

    /**
     * Keeps a weighted random sample of 64 executions: each place goes to the new execution with its share of all
     * weight so far.
     */
    void begin(double executionWeight, long nanos) {
        measured++;
        exposureNanos += nanos;
        weight = executionWeight;
        weights += weight;
        places = 0;
        for (int place = 0; place < Protocol.SEEN_EXECUTIONS; place++) {
            places |= random.nextDouble() * weights < weight ? 1L << place : 0;
        }
        if (places != 0) {
            byMethod.values().forEach(sum -> sum.seen &= ~places);
        }
    }

    boolean has(int method) {
        return byMethod.containsKey(method);
    }

    void add(int method, int rank, long calls) {
        Sum sum = byMethod.computeIfAbsent(method, absent -> new Sum());
        sum.calls += weight * (double) calls;
        if (sum.lastExecution != measured) {
            sum.lastExecution = measured;
            sum.hits += weight;
            sum.ranks += weight * rank;
            sum.seen |= places;
        }
    }

    /** {@code index} gives a method's place in the upload, or -1 to leave it out. */
    void writeTo(FleetWire.Group.Builder group, IntUnaryOperator index) {
        group.setMeasured(measured).setExposureNanos(exposureNanos).setWeight(weights);
        byMethod.forEach((method, sum) -> {
            int place = index.applyAsInt(method);
            if (place >= 0) {
                group.addSteps(FleetWire.Step.newBuilder()
                        .setMethod(place)
                        .setCalls(sum.calls)
                        .setHits(sum.hits)
                        .setRank((float) (sum.ranks / sum.hits))
                        .setSeen(sum.seen));
            }
        });
    }
}
