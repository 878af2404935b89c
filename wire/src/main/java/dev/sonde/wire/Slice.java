package dev.sonde.wire;

import com.google.protobuf.ByteString;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The buckets of classes that one instance probes. Each has a lot of its own and is drawn if that is below the inclusion
 * probability, so draws are independent, and a change of probability touches as few classes as it can.
 */
public final class Slice {
    /** One bucket in this many gets a new lot in a redraw. */
    private static final int ROUNDS = 8;

    private final double[] lots;
    private final double inclusion;
    private final int round;

    private Slice(double[] lots, double inclusion, int round) {
        this.lots = lots;
        this.inclusion = inclusion;
        this.round = round;
    }

    public static Slice draw(double inclusion, SplittableRandom random) {
        double[] lots = new double[CodeHash.BUCKETS];
        for (int bucket = 0; bucket < lots.length; bucket++) {
            lots[bucket] = random.nextDouble();
        }
        return new Slice(lots, inclusion, 0);
    }

    public Slice resized(double probability) {
        return new Slice(lots, probability, round);
    }

    public Slice redrawn(SplittableRandom random) {
        double[] next = lots.clone();
        for (int bucket = round; bucket < next.length; bucket += ROUNDS) {
            next[bucket] = random.nextDouble();
        }
        return new Slice(next, inclusion, (round + 1) % ROUNDS);
    }

    public double inclusion() {
        return inclusion;
    }

    public boolean holds(int bucket) {
        return lots[bucket] < inclusion;
    }

    public ByteString bits() {
        BitSet bits = new BitSet();
        for (int bucket = 0; bucket < lots.length; bucket++) {
            bits.set(bucket, holds(bucket));
        }
        return ByteString.copyFrom(bits.toByteArray());
    }
}
