package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Call and branch counters. One thread at a time writes them; any may read them, and be a little behind.
 *
 * <p>A call is counted either on the page of its class or, much faster, in the array of the {@link HotMethods}. Pages follow
 * the classes that ran, not those that are woven, so thousands of parked threads can each keep their own. The array is had
 * only while there is room to spare.
 */
final class Counters {
    private static final long[][] NO_PAGES = new long[0][];

    /** Counters that never get a page, for a thread that there was no room for. */
    static final Counters NONE = new Counters(HeapBudget.of(0), 0, new HotMethods(HeapBudget.of(0)), false);

    /** The number of a page that is an array of hot methods. */
    private static final int HOT = -1;

    /** The object, its budget, its first table and its places in queues. */
    private static final int OWN_BYTES = 224;

    /** The object, its array's header, and its places in the table. */
    private static final int PAGE_BYTES = 64;

    private static final class Page {
        final int number;
        final long[] counts;

        /** The counts at the last drain, if branches are drained too. */
        long @Nullable [] drained;

        /** The shorter array of hot methods that this one took over from. Running methods may still count branches there. */
        @Nullable
        Page older;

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

    private final HotMethods hotMethods;
    private volatile @Nullable Page hot;

    /** Whether they are few and will be used again, so that they may take an array of hot methods at once. */
    private final boolean lasting;

    /** The calls that hot methods have made on pages, since there was no array for them. */
    private int slowCalls;

    private boolean closed;

    /** The pages by number, as the probes of flow read them. */
    volatile long[][] direct = NO_PAGES;

    private Counters(HeapBudget budget, int copies, HotMethods hotMethods, boolean lasting) {
        this.budget = budget;
        this.copies = copies;
        this.hotMethods = hotMethods;
        this.lasting = lasting;
    }

    /** {@link #NONE} if there is no room. */
    static Counters of(Lanes lanes, boolean lasting) {
        HeapBudget own = lanes.shares.counters.part(100);
        return own.reserve(OWN_BYTES) ? new Counters(own, 1, lanes.hotMethods, lasting) : NONE;
    }

    /** A thread's own, which its lane has made room for. With {@code withBranches}, it is for {@link #drainTo}. */
    static Counters background(HeapBudget budget, HotMethods hotMethods, boolean withBranches) {
        return new Counters(budget.part(100), withBranches ? 2 : 1, hotMethods, true);
    }

    long @Nullable [] hot() {
        Page page = hot;
        return page == null ? null : page.counts;
    }

    /**
     * Makes the array of hot methods reach the slot, if that is worth its room, and returns whether it does. Counters that may
     * be one of thousands must first have spent about as long on slow calls as they will on reading the array.
     */
    boolean reach(int slot) {
        Page last = hot;
        if (last != null && slot < last.counts.length) {
            return true;
        }
        int slots = hotMethods.endSlot();
        if (this == NONE || slot >= slots) {
            return false;
        }
        boolean atOnce = slowCalls == 0 && (last != null || (lasting && !budget.isCrowded()));
        if (!atOnce && ++slowCalls < slots) {
            return false;
        }
        int length = slots + 2 * (16 + slots / 4);
        if (!hotMethods.reserveSpare(budget, bytesOf(length))) {
            slowCalls = 1;
            return false;
        }
        Page longer = new Page(HOT, length);
        longer.older = last;
        hot = longer;
        slowCalls = 0;
        return true;
    }

    private long bytesOf(int size) {
        return PAGE_BYTES + (long) copies * Long.BYTES * size;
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
        if (!budget.reserve(bytesOf(size))) {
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

    /** Gives its room back, and takes no more pages. */
    void close() {
        closed = true;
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

    /** A method may be visited more than once, unless {@link #gather} came first. */
    void forEach(MethodCounters.Visitor visitor) {
        for (Page page : table) {
            if (page != null) {
                visit(page, visitor);
            }
        }
        for (Page page = hot; page != null; page = page.older) {
            visit(page, visitor);
        }
    }

    private void visit(Page page, MethodCounters.Visitor visitor) {
        for (int i = start(page), end = end(page); i < end; i += 2) {
            if ((page.counts[i] | page.counts[i + 1]) != 0) {
                visitor.accept(methodAt(page, i), page.counts[i], page.counts[i + 1]);
            }
        }
    }

    private int start(Page page) {
        return page.number == HOT ? hotMethods.firstSlot : 0;
    }

    private int end(Page page) {
        return page.number == HOT ? Math.min(page.counts.length, hotMethods.endSlot()) : page.counts.length;
    }

    private long methodAt(Page page, int index) {
        return page.number == HOT ? hotMethods.methodAt(index) : Protocol.methodId(page.number, index / 2);
    }

    /** Moves the counts of each method to one place. Only for counters that no thread is using. */
    void gather() {
        Page into = hot;
        if (into == null) {
            return;
        }
        for (Page page : table) {
            if (page != null) {
                move(page, into.counts);
            }
        }
        for (Page page = into.older; page != null; page = page.older) {
            move(page, into.counts);
        }
        dropOlder(into);
    }

    private static void move(Page from, long[] into) {
        long[] counts = from.counts;
        for (int i = 0; i < counts.length; i += 2) {
            if ((counts[i] | counts[i + 1]) != 0) {
                int slot = from.number == HOT ? i : Probes.slot(from.number, counts.length, i);
                if (slot >= 0 && slot < into.length) {
                    into[slot] += counts[i];
                    into[slot + 1] += counts[i + 1];
                    counts[i] = 0;
                    counts[i + 1] = 0;
                }
            }
        }
    }

    private void dropOlder(Page newest) {
        for (Page page = newest.older; page != null && !closed; page = page.older) {
            budget.release(bytesOf(page.counts.length));
        }
        newest.older = null;
    }

    /** Adds the calls and branches since the last drain. */
    void drainTo(MethodCounters sums) {
        for (Page page : table) {
            if (page != null) {
                drain(page, sums);
            }
        }
        for (Page page = hot; page != null; page = page.older) {
            drain(page, sums);
        }
    }

    private void drain(Page page, MethodCounters sums) {
        long[] drained = page.drained == null ? new long[page.counts.length] : page.drained;
        page.drained = drained;
        for (int i = start(page), end = end(page); i < end; i += 2) {
            long calls = page.counts[i] - drained[i];
            long branches = page.counts[i + 1] - drained[i + 1];
            if ((calls | branches) != 0) {
                sums.add(methodAt(page, i), calls, branches);
                drained[i] += calls;
                drained[i + 1] += branches;
            }
        }
    }

    /** Adds the calls since the last drain. For plans without branches, whose place holds what was drained. Returns whether there were any. */
    boolean drainCallsTo(MethodCounters sums) {
        boolean any = false;
        for (Page page : table) {
            any |= page != null && drainCalls(page, sums);
        }
        Page newest = hot;
        for (Page page = newest; page != null; page = page.older) {
            any |= drainCalls(page, sums);
        }
        if (newest != null) {
            // Each call looks its array up afresh, so none counts on one that has been replaced.
            dropOlder(newest);
        }
        return any;
    }

    private boolean drainCalls(Page page, MethodCounters sums) {
        boolean any = false;
        for (int i = start(page), end = end(page); i < end; i += 2) {
            long calls = page.counts[i] - page.counts[i + 1];
            if (calls != 0) {
                sums.add(methodAt(page, i), calls, 0);
                page.counts[i + 1] += calls;
                any = true;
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
        for (Page page = hot; page != null; page = page.older) {
            Arrays.fill(page.counts, 0);
        }
    }
}
