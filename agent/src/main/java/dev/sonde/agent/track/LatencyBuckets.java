package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A histogram of latencies that takes no lock, and has buckets only for the doublings of time that have occurred. */
public final class LatencyBuckets {
    /** Receives the middle of a bucket, and how many latencies fell into it. */
    public interface Visitor {
        void accept(long nanos, long count);
    }

    /** Up to three days. */
    private static final int DOUBLINGS = 48;

    /** An array's header, and the object that holds it. */
    private static final int ROW_HEADER_BYTES = 32;

    private final int fineBits;
    private final @Nullable HeapBudget budget;
    private final AtomicReferenceArray<@Nullable AtomicIntegerArray> rows = new AtomicReferenceArray<>(DOUBLINGS);

    /** A doubling has {@code 2^fineBits} buckets. Without a budget, the caller has allowed for all of them. */
    public LatencyBuckets(int fineBits, @Nullable HeapBudget budget) {
        this.fineBits = fineBits;
        this.budget = budget;
    }

    /** Returns false if the budget has no room for it. */
    public boolean add(long latencyNanos) {
        long nanos = Math.min(Math.max(1L << fineBits, latencyNanos), (1L << DOUBLINGS) - 1);
        int doubling = Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos);
        AtomicIntegerArray row = rows.get(doubling);
        if (row == null) {
            int bytes = ROW_HEADER_BYTES + (Integer.BYTES << fineBits);
            if (budget != null && !budget.reserve(bytes)) {
                return false;
            }
            if (!rows.compareAndSet(doubling, null, new AtomicIntegerArray(1 << fineBits)) && budget != null) {
                budget.release(bytes);
            }
            row = Objects.requireNonNull(rows.get(doubling));
        }
        row.incrementAndGet((int) (nanos >>> (doubling - fineBits)) - (1 << fineBits));
        return true;
    }

    /** Hands over what was added since the last call, and returns how many latencies that is. */
    public long drainTo(Visitor visitor) {
        long total = 0;
        for (int doubling = fineBits; doubling < DOUBLINGS; doubling++) {
            AtomicIntegerArray row = rows.get(doubling);
            for (int i = 0; row != null && i < row.length(); i++) {
                if (row.get(i) != 0) {
                    long count = Integer.toUnsignedLong(row.getAndSet(i, 0));
                    visitor.accept(((2 * ((1L << fineBits) + i) + 1) << (doubling - fineBits)) / 2, count);
                    total += count;
                }
            }
        }
        return total;
    }
}
