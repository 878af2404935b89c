package dev.sonde.agent.budget;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of the host's heap that the agent may use. A table reserves before it grows, and does without the detail if it
 * is refused. Reserving takes no lock and allocates nothing, so a probe may do it.
 */
public final class HeapBudget {
    /** The agent's whole share: 8 MB or 5% of the heap, whichever is less. */
    public static final long SHARE_BYTES = shareOf(Runtime.getRuntime().maxMemory());

    /** The quarter of the share that is for the sampler's chunks, the meter and the control channel. */
    public static final long SAMPLING_BYTES = SHARE_BYTES / 4;

    /** What the agent's classes, their constants and the index of its jar take before any table exists. */
    private static final long FIXED_BYTES = 800_000;

    /** Holds a few dozen use cases and statements, in a heap so small that the fixed part fills the share. */
    private static final long LEAST_TABLE_BYTES = 200_000;

    /** A string's object and its array's header. */
    private static final int STRING_BYTES = 48;

    private final @Nullable HeapBudget whole;
    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    private HeapBudget(@Nullable HeapBudget whole, long limitBytes) {
        this.whole = whole;
        this.limitBytes = limitBytes;
    }

    public static HeapBudget of(long limitBytes) {
        return new HeapBudget(null, limitBytes);
    }

    /** What the tables of one measurement share. */
    public static HeapBudget forTables() {
        return forTables(Runtime.getRuntime().maxMemory());
    }

    public static HeapBudget forTables(long maxHeapBytes) {
        return of(Math.max(LEAST_TABLE_BYTES, shareOf(maxHeapBytes) * 3 / 4 - FIXED_BYTES));
    }

    private static long shareOf(long maxHeapBytes) {
        return Math.min(8_000_000, maxHeapBytes / 20);
    }

    /** At least what the string takes, whichever characters it has. */
    public static long bytesOf(String text) {
        return STRING_BYTES + 2L * text.length();
    }

    /**
     * A budget that draws on this one, and takes at most the given percentage of it. Parts may add up to more than the
     * whole: each leaves room for the others, and can use what they do not need.
     */
    public HeapBudget part(int percent) {
        return new HeapBudget(this, limitBytes * percent / 100);
    }

    /** Returns false, and reserves nothing, if there is no room. */
    public boolean reserve(long bytes) {
        // The plain read keeps refusals from contending for the counter.
        if (usedBytes.get() + bytes > limitBytes) {
            return false;
        }
        if (usedBytes.addAndGet(bytes) > limitBytes || (whole != null && !whole.reserve(bytes))) {
            usedBytes.addAndGet(-bytes);
            return false;
        }
        return true;
    }

    public void release(long bytes) {
        usedBytes.addAndGet(-bytes);
        if (whole != null) {
            whole.release(bytes);
        }
    }

    /** Releases all that was reserved here, for a table that is dropped as a whole. */
    public void releaseAll() {
        release(usedBytes.get());
    }

    public long limitBytes() {
        return limitBytes;
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    /** Whether more than half of it is used, or three quarters of the whole that it draws on. */
    public boolean isCrowded() {
        return 2 * usedBytes.get() > limitBytes || (whole != null && 4 * whole.usedBytes() > 3 * whole.limitBytes);
    }
}
