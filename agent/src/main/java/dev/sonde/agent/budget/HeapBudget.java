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

    /** What the agent's classes, their constants and the index of its jar take, with the JDK's classes that only it loads. Measured. */
    private static final long FIXED_BYTES = 1_000_000;

    /**
     * The least that the tables get, in a heap so small that the fixed part fills the share. It holds a few dozen use
     * cases and statements.
     */
    private static final long LEAST_TABLE_BYTES = 200_000;

    /** A string's object and its array's header. */
    private static final int STRING_BYTES = 48;

    /** More than any limit. */
    private static final long CLOSED = Long.MAX_VALUE / 2;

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

    /** What the string takes on the heap. */
    public static long bytesOf(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return STRING_BYTES + 2L * text.length();
            }
        }
        return STRING_BYTES + (long) text.length();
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
        if (usedBytes.get() + bytes > limitBytes || (whole != null && !whole.reserve(bytes))) {
            return false;
        }
        for (long used = usedBytes.get(); used + bytes <= limitBytes; used = usedBytes.get()) {
            if (usedBytes.compareAndSet(used, used + bytes)) {
                return true;
            }
        }
        if (whole != null) {
            whole.release(bytes);
        }
        return false;
    }

    public void release(long bytes) {
        usedBytes.addAndGet(-bytes);
        if (whole != null) {
            whole.release(bytes);
        }
    }

    /** Releases all that was reserved here and refuses from then on, for a table that is dropped as a whole. */
    public void close() {
        long used = usedBytes.getAndSet(CLOSED);
        if (whole != null && used != CLOSED) {
            whole.release(used);
        }
    }

    public long limitBytes() {
        return limitBytes;
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    /** What it could still reserve, given the budgets that it draws on. */
    public long freeBytes() {
        long free = Math.max(0, limitBytes - usedBytes.get());
        return whole == null ? free : Math.min(free, whole.freeBytes());
    }

    /** How much it uses of what it could have, given what the others have taken. */
    public int usedPercent() {
        long used = usedBytes.get();
        return (int) (100 * used / Math.max(1, used + freeBytes()));
    }

    /** Whether less than half of its limit can still be reserved. */
    public boolean isCrowded() {
        return 2 * freeBytes() < limitBytes;
    }
}
