package dev.sonde.wire;

import com.google.protobuf.ByteString;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The buckets of classes that one instance probes. Each bucket draws a random number, and is probed if that is below
 * the inclusion probability. So buckets are independent, and a change of probability touches as few classes as it can.
 */
public final class Slice {
    private final double[] draws;
    private final double inclusion;

    private Slice(double[] draws, double inclusion) {
        this.draws = draws;
        this.inclusion = inclusion;
    }

    public static Slice draw(double inclusion, SplittableRandom random) {
        double[] draws = new double[CodeHash.BUCKETS];
        for (int bucket = 0; bucket < draws.length; bucket++) {
            draws[bucket] = random.nextDouble();
        }
        return new Slice(draws, inclusion);
    }

    public Slice resized(double probability) {
        return new Slice(draws, probability);
    }

    public double inclusion() {
        return inclusion;
    }

    public boolean holds(int bucket) {
        return draws[bucket] < inclusion;
    }

    public ByteString bits() {
        BitSet bits = new BitSet();
        for (int bucket = 0; bucket < draws.length; bucket++) {
            bits.set(bucket, holds(bucket));
        }
        return ByteString.copyFrom(bits.toByteArray());
    }
}
