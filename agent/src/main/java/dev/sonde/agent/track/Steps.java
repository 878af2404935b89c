package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The probed methods that one thread calls for one measured execution. Another thread reads it once it is closed. */
public final class Steps {
    /** Receives a method's number, how many others were called before it, and its calls. */
    public interface Visitor {
        void accept(int method, int rank, long calls);
    }

    /** With its first table and its place in a queue. */
    public static final int BYTES = 400;

    /** What the JVM keeps of a stack of 150 frames. */
    private static final int STACK_BYTES = 4000;

    /** Pairs of words, at most half of them used: the method's number plus one above its rank, and its calls. */
    private long[] table = new long[32];

    private int size;
    private long untilStack;
    private final int stackAtRank;
    private final Throwable[] stacks = new Throwable[2];
    private int stackCount;
    private volatile boolean closed;
    private volatile boolean awaited = true;

    private final HeapBudget budget;
    private volatile boolean incomplete;

    /**
     * Takes a stack at the given call, and at the first call of the method with the given rank. -1 is never. The caller
     * has reserved {@link #BYTES}.
     */
    public Steps(long stackAtCall, int stackAtRank, HeapBudget budget) {
        this.budget = budget;
        this.untilStack = stackAtCall;
        this.stackAtRank = stackAtRank;
    }

    void add(int method) {
        long[] words = table;
        int at = slot(words, method + 1);
        if (words[at + 1] == 0 && 4 * size >= words.length) {
            if (!grow()) {
                return;
            }
            words = table;
            at = slot(words, method + 1);
        }
        boolean wantsStack = untilStack-- == 0;
        if (words[at + 1]++ == 0) {
            wantsStack |= size == stackAtRank;
            words[at] = (method + 1L) << Integer.SIZE | size;
            size++;
        }
        if (wantsStack && budget.reserve(STACK_BYTES)) {
            // Its frames get their names later, on the agent's thread.
            stacks[stackCount] = new Throwable();
            stackCount++;
        }
    }

    private static int slot(long[] words, int key) {
        int mask = words.length - 2;
        int at = ((key * 0x9E3779B9) >>> 10) & mask;
        while (words[at] != 0 && (int) (words[at] >>> Integer.SIZE) != key) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private boolean grow() {
        if (incomplete) {
            return false;
        }
        // It stays set if the budget or the heap refuses.
        incomplete = true;
        if (!budget.reserve((long) Long.BYTES * table.length)) {
            return false;
        }
        long[] larger = new long[2 * table.length];
        for (int i = 0; i < table.length; i += 2) {
            if (table[i] != 0) {
                System.arraycopy(table, i, larger, slot(larger, (int) (table[i] >>> Integer.SIZE)), 2);
            }
        }
        table = larger;
        incomplete = false;
        return true;
    }

    /** Whether it lacks some method for want of room. */
    public boolean isIncomplete() {
        return incomplete;
    }

    boolean isClosed() {
        return closed;
    }

    void release() {
        awaited = false;
    }

    /** Whether its execution is unfinished because this segment is. */
    public boolean isAwaited() {
        return awaited;
    }

    /** Stops the counting, and tells what was counted. Returns the number of methods. */
    public int close(Visitor visitor) {
        closed = true;
        long[] words = table;
        for (int i = 0; i < words.length; i += 2) {
            if (words[i] != 0) {
                visitor.accept((int) (words[i] >>> Integer.SIZE) - 1, (int) words[i], words[i + 1]);
            }
        }
        return size;
    }

    public List<Throwable> stacks() {
        return Arrays.stream(stacks).filter(Objects::nonNull).toList();
    }
}
