package dev.sonde.mine.span;

import dev.sonde.common.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Ends the mining when its time has passed or the heap is nearly full. Any thread may ask. */
public final class MiningLimits {
    private static final double HEAP_TO_LOOK = 0.8;
    private static final double HEAP_TO_STOP = 0.6;
    private static final long NANOS_BETWEEN_LOOKS = 2_000_000;

    /** Thrown to unwind the work. */
    public static final class Reached extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Reached() {
            super(null, null, false, false);
        }
    }

    private final LongSupplier clockNanos;
    private final long endNanos;
    private final BooleanSupplier heapIsFull;
    private volatile long lookedNanos;
    private volatile @Nullable String reached;

    MiningLimits(Duration time, LongSupplier clockNanos, BooleanSupplier heapIsFull) {
        this.clockNanos = clockNanos;
        this.heapIsFull = heapIsFull;
        this.lookedNanos = clockNanos.getAsLong();
        this.endNanos = lookedNanos + time.toNanos();
    }

    /** The time counts from now. */
    public static MiningLimits of(Duration time) {
        return new MiningLimits(time, System::nanoTime, MiningLimits::heapIsFull);
    }

    private static boolean heapIsFull() {
        if (heapShare() < HEAP_TO_LOOK) {
            return false;
        }
        // Most of it may be garbage.
        System.gc();
        return heapShare() > HEAP_TO_STOP;
    }

    private static double heapShare() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
    }

    /** Throws {@link Reached} if a limit has been reached. */
    public void check() {
        long now = clockNanos.getAsLong();
        if (reached == null && now - lookedNanos > NANOS_BETWEEN_LOOKS) {
            lookedNanos = now;
            if (now - endNanos > 0) {
                reached = "time";
            } else if (heapIsFull.getAsBoolean()) {
                reached = "memory";
            }
        }
        if (reached != null) {
            throw new Reached();
        }
    }

    /** A sentence if a limit ended the work. */
    public List<String> warnings() {
        return reached().stream()
                .map(limit -> "The result is incomplete, since mining ran out of " + limit + ". Raise "
                        + Setting.MIN_SUPPORT + " or"
                        + " " + Setting.MIN_GRAPHS + ", lower " + Setting.MAX_EDGES + ", or "
                        + (limit.equals("time")
                                ? "raise " + Setting.TIME + "."
                                : "give Sonde more heap, as with SONDE_OPTS=-Xmx8g."))
                .toList();
    }

    /** {@code time} or {@code memory}, if that ended the work. */
    public Optional<String> reached() {
        return Optional.ofNullable(reached);
    }
}
