package dev.sonde.wire;

import com.google.protobuf.ByteString;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The buckets of classes that one instance probes. Each bucket draws a random number, and is probed if that is below
 * the inclusion probability. So buckets are independent, and a change of probability touches as few classes as it can.
 */
public final class Slice {
    /** One bucket in this many draws a new number in a redraw. */
    private static final int ROUNDS = 8;

    private final double[] draws;
    private final double inclusion;
    private final int round;

    private Slice(double[] draws, double inclusion, int round) {
        this.draws = draws;
        this.inclusion = inclusion;
        this.round = round;
    }

    public static Slice draw(double inclusion, SplittableRandom random) {
        double[] draws = new double[CodeHash.BUCKETS];
        for (int bucket = 0; bucket < draws.length; bucket++) {
            draws[bucket] = random.nextDouble();
        }
        return new Slice(draws, inclusion, 0);
    }

    public Slice resized(double probability) {
        return new Slice(draws, probability, round);
    }

    public Slice redrawn(SplittableRandom random) {
        double[] next = draws.clone();
        for (int bucket = round; bucket < next.length; bucket += ROUNDS) {
            next[bucket] = random.nextDouble();
        }
        return new Slice(next, inclusion, (round + 1) % ROUNDS);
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
