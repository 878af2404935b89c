package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Pages of call and branch counters. One thread at a time writes them; any may read them, and be a little behind. Their
 * size follows the classes that ran, not those that are woven, so thousands of parked threads can each keep their own.
 */
final class Counters {
    /** Counters that never get a page, for a thread that there was no room for. */
    static final Counters NONE = new Counters(HeapBudget.of(0), 0);

    /** The object, its budget, its first table and its places in queues. */
    private static final int OWN_BYTES = 200;

    /** The object, its array's header, and its places in the table. */
    private static final int PAGE_BYTES = 56;

    private static final class Page {
        final int number;
        final long[] counts;

        /** The counts at the last drain, if branches are drained too. */
        long @Nullable [] drained;

        Page(int number, int size) {
            this.number = number;
            this.counts = new long[size];
        }
    }

    private final HeapBudget budget;

    /** How many arrays of each page's size the budget is charged with. */
    private final int copies;

    /** Open addressing, at most half full. */
    private volatile @Nullable Page[] table = new Page[8];

    private int used;

    /**
     * The pages by number, as probes read them, or null if the lane has to look each up again after every switch.
     * Counters that are few and last can afford a table as long as the list of woven classes.
     */
    volatile long @Nullable [][] direct;

    private Counters(HeapBudget budget, int copies) {
        this.budget = budget;
        this.copies = copies;
    }

    /** {@link #NONE} if there is no room. */
    static Counters brief(HeapBudget budget) {
        HeapBudget own = budget.part(100);
        return own.reserve(OWN_BYTES) ? new Counters(own, 1) : NONE;
    }

    /** {@link #NONE} if there is no room. */
    static Counters lasting(HeapBudget budget) {
        Counters counters = brief(budget);
        if (counters != NONE) {
            counters.direct = new long[0][];
        }
        return counters;
    }

    /** A thread's own, which its lane has made room for. With {@code withBranches}, it is for {@link #drainTo}. */
    static Counters background(HeapBudget budget, boolean withBranches) {
        Counters counters = new Counters(budget.part(100), withBranches ? 2 : 1);
        counters.direct = new long[0][];
        return counters;
    }

    /** The page, if it exists and has that size. */
    long @Nullable [] find(int number, int size) {
        Page page = table[slot(table, number)];
        // A class that was loading while an earlier plan was removed keeps a probe with that plan's page number.
        return page != null && page.counts.length == size ? page.counts : null;
    }

    boolean has(int number) {
        return table[slot(table, number)] != null;
    }

    /** A new page, or null if there is no room. */
    long @Nullable [] add(int number, int size) {
        if (!budget.reserve(PAGE_BYTES + (long) copies * Long.BYTES * size)) {
            return null;
        }
        Page page = new Page(number, size);
        if (2 * (used + 1) > table.length) {
            grow();
        }
        table[slot(table, number)] = page;
        used++;
        return page.counts;
    }

    /** Makes room for a longer {@link #direct} table. */
    boolean reserve(long bytes) {
        return budget.reserve(bytes);
    }

    /** Empties {@link #direct}, so that probes ask their lane again. */
    void hide() {
        long[][] pages = direct;
        if (pages != null) {
            Arrays.fill(pages, null);
        }
    }

    /** Gives its room back, and takes no more pages. */
    void close() {
        budget.close();
    }

    private static int slot(@Nullable Page[] table, int number) {
        int at = (number * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        for (Page page = table[at]; page != null && page.number != number; page = table[at]) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private void grow() {
        @Nullable Page[] larger = new Page[2 * table.length];
        for (Page page : table) {
            if (page != null) {
                larger[slot(larger, page.number)] = page;
            }
        }
        table = larger;
    }

    void forEach(MethodCounters.Visitor visitor) {
        for (Page page : table) {
            for (int i = 0; page != null && i < page.counts.length; i += 2) {
                if ((page.counts[i] | page.counts[i + 1]) != 0) {
                    visitor.accept(Protocol.methodId(page.number, i / 2), page.counts[i], page.counts[i + 1]);
                }
            }
        }
    }

    /** Adds the calls and branches since the last drain. */
    void drainTo(MethodCounters sums) {
        for (Page page : table) {
            if (page != null) {
                long[] drained = page.drained == null ? new long[page.counts.length] : page.drained;
                page.drained = drained;
                for (int i = 0; i < drained.length; i += 2) {
                    long calls = page.counts[i] - drained[i];
                    long branches = page.counts[i + 1] - drained[i + 1];
                    if ((calls | branches) != 0) {
                        sums.add(Protocol.methodId(page.number, i / 2), calls, branches);
                        drained[i] += calls;
                        drained[i + 1] += branches;
                    }
                }
            }
        }
    }

    /** Adds the calls since the last drain. For plans without branches, whose place holds what was drained. Returns whether there were any. */
    boolean drainCallsTo(MethodCounters sums) {
        boolean any = false;
        for (Page page : table) {
            for (int i = 0; page != null && i < page.counts.length; i += 2) {
                long calls = page.counts[i] - page.counts[i + 1];
                if (calls != 0) {
                    sums.add(Protocol.methodId(page.number, i / 2), calls, 0);
                    page.counts[i + 1] += calls;
                    any = true;
                }
            }
        }
        return any;
    }

    void clear() {
        for (Page page : table) {
            if (page != null) {
                Arrays.fill(page.counts, 0);
            }
        }
    }
}
