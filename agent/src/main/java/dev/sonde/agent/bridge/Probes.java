package dev.sonde.agent.bridge;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The methods that injected code calls. None lets a failure reach the host. Each handler has a second one inside it, and
 * calls nothing from there, since a thread that is out of stack fails again at any call.
 */
public final class Probes {
    /** Each of the three tables takes 64 KB, which a small heap cannot spare. */
    private static final int LANE_MASK = (Runtime.getRuntime().maxMemory() < 128 << 20 ? 1 << 11 : 1 << 14) - 1;

    private static final Lane NOBODY = new Lane(-1);
    private static final Hooks IDLE = new Hooks();

    /** A cache by thread id; a ThreadLocal look-up in each probe would double the host's run time. */
    private static final Lane[] LANES = new Lane[LANE_MASK + 1];

    /**
     * The pages of the lanes whose thread ids are small enough to have a slot to themselves. Probes need not check the
     * owner, and with so few checks the compiler lets neighbouring probes share one look-up.
     */
    private static final long[][][] PAGES = new long[LANE_MASK + 1][][];

    /** The same lanes' arrays of the counters of hot methods. */
    private static final long[][] HOT = new long[LANE_MASK + 1][];

    private static final int CHUNK_BITS = 10;

    /** What {@link #slot} gives for a method that is not hot. It is outside every array. */
    public static final int NO_SLOT = -2;

    /**
     * One more than the number of each hot method, by chunk of pages, page and method. The bridge marks it as stable: an
     * element changes only once in a plan, so the compiler puts its value into the code and looks nothing up.
     */
    private static final char[] @Nullable [] @Nullable [] SLOTS = new char[1 << 9][][];

    /** Compiled probes that could not be removed may still count on the slots below this. */
    private static int firstFreeSlot;

    private static int slotsInUse;

    private static volatile Hooks hooks = IDLE;

    /** A method without a page counts its branches here, and nobody reads them. It is as long as the longest page. */
    private static volatile long[] unread = new long[0];

    private static final VarHandle MEASURING;

    /** How many threads and windows want a fleet's probes on. Read plainly: a thread sees its own change at once. */
    @SuppressWarnings("UnusedVariable") // Written through the handle.
    private static int measuring;

    static {
        clear();
        try {
            MEASURING = MethodHandles.lookup().findStaticVarHandle(Probes.class, "measuring", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    private Probes() {}

    /** Counts a call of a hot method, and returns the array that has its slot; null if the thread lacks one. */
    public static long @Nullable [] count(int page, int size, int index) {
        return count(slot(page, size, index));
    }

    public static long @Nullable [] count(int slot) {
        long id = Carrier.idOf(Carrier.current());
        long[] counters = id <= LANE_MASK ? HOT[(int) id & LANE_MASK] : cached(id).hot;
        // Unsigned, so that the compiler takes it for the array's own check.
        if (Integer.compareUnsigned(slot, counters.length) >= 0) {
            return null;
        }
        counters[slot]++;
        return counters;
    }

    /** Where a hot method's two counters are, in any array of hot methods. */
    public static int slot(int page, int size, int index) {
        char[][] chunk = SLOTS[page >>> CHUNK_BITS];
        char[] row = chunk == null ? null : chunk[page & ((1 << CHUNK_BITS) - 1)];
        return row == null || 2 * row.length != size ? NO_SLOT : 2 * row[index >>> 1] + NO_SLOT;
    }

    /** The bytes that {@link #assign} would allocate, or -1 if the page is known with another size. */
    public static int bytesToAssign(int page, int size) {
        char[][] chunk = SLOTS[page >>> CHUNK_BITS];
        char[] row = chunk == null ? null : chunk[page & ((1 << CHUNK_BITS) - 1)];
        if (row != null) {
            return 2 * row.length == size ? 0 : -1;
        }
        return (chunk == null ? Integer.BYTES << CHUNK_BITS : 0) + 24 + size;
    }

    /** Gives a method that has none its slot, for the rest of the plan. For one thread at a time. */
    public static void assign(int page, int size, int index, int slot) {
        char[][] chunk = SLOTS[page >>> CHUNK_BITS];
        if (chunk == null) {
            chunk = new char[1 << CHUNK_BITS][];
            SLOTS[page >>> CHUNK_BITS] = chunk;
        }
        char[] row = chunk[page & (chunk.length - 1)];
        if (row == null) {
            row = new char[size / 2];
            chunk[page & (chunk.length - 1)] = row;
        }
        slotsInUse = slot + 2;
        row[index >>> 1] = (char) ((slot - NO_SLOT) / 2);
    }

    public static int firstFreeSlot() {
        return firstFreeSlot;
    }

    /** Keeps later plans from using the slots that were given so far. */
    public static void retireSlots() {
        firstFreeSlot = slotsInUse;
    }

    /** Counts the entry of a method whose flow is counted, and returns its page; null if the thread lacks it. */
    public static long @Nullable [] call(int page, int size, int index) {
        long id = Carrier.idOf(Carrier.current());
        long[][] pages = id <= LANE_MASK ? PAGES[(int) id & LANE_MASK] : cached(id).pages;
        long[] counters;
        if (Integer.compareUnsigned(page, pages.length) >= 0
                || (counters = pages[page]) == null
                || counters.length != size) {
            return null;
        }
        counters[index]++;
        return counters;
    }

    /** Counts a call that {@link #count} or {@link #call} could not, and returns the page of the method's class. */
    public static long[] missed(int page, int size, int index) {
        Hooks current = hooks;
        try {
            long[] counters = current.missed(page, size, index);
            if (counters != null) {
                return counters;
            }
        } catch (Throwable failure) {
            try {
                current.failed(failure);
            } catch (Throwable again) {
                current.unhandledFailures++;
            }
        }
        return unread;
    }

    /** Call it before a probe with a page of this size is woven, so that {@link #missed} need never allocate one. */
    public static synchronized void expectPage(int size) {
        if (size > unread.length) {
            unread = new long[size];
        }
    }

    /** A fleet's probe. While it is off, it costs a load and a branch. */
    public static void step(int method) {
        if (measuring != 0) {
            stepped(method);
        }
    }

    private static void stepped(int method) {
        Hooks current = hooks;
        try {
            current.step(method);
        } catch (Throwable failure) {
            try {
                current.failed(failure);
            } catch (Throwable again) {
                current.unhandledFailures++;
            }
        }
    }

    /** Switches a fleet's probes on with 1, and takes that back with -1. */
    public static void measure(int change) {
        MEASURING.getAndAdd(change);
    }

    /**
     * Counts the way that a switch is about to take: its default at {@code index}, and each case two further on.
     * {@code keys} holds the cases in ascending order, each as two characters.
     */
    public static void arm(int key, long[] counters, int index, String keys) {
        int low = 0;
        for (int high = keys.length() / 2; low < high; ) {
            int middle = (low + high) >>> 1;
            int candidate = keys.charAt(2 * middle) << 16 | keys.charAt(2 * middle + 1);
            if (candidate == key) {
                counters[index + 2 * (middle + 1)]++;
                return;
            }
            low = candidate < key ? middle + 1 : low;
            high = candidate < key ? high : middle;
        }
        counters[index]++;
    }

    public static @Nullable Object enter(int hook, @Nullable Object subject, @Nullable Object detail, int number) {
        Hooks current = hooks;
        try {
            return subject == null ? null : current.enter(hook, subject, detail, number);
        } catch (Throwable failure) {
            try {
                current.failed(failure);
            } catch (Throwable again) {
                current.unhandledFailures++;
            }
            return null;
        }
    }

    public static @Nullable Object execute(Object statement, @Nullable String sql) {
        Hooks current = hooks;
        try {
            return current.execute(statement, sql);
        } catch (Throwable failure) {
            try {
                current.failed(failure);
            } catch (Throwable again) {
                current.unhandledFailures++;
            }
            return null;
        }
    }

    public static void leave(@Nullable Object token) {
        if (token != null) {
            Hooks current = hooks;
            try {
                current.leave(token);
            } catch (Throwable failure) {
                try {
                    current.failed(failure);
                } catch (Throwable again) {
                    current.unhandledFailures++;
                }
            }
        }
    }

    /** Caches the calling thread's lane. Two threads whose ids collide take turns. */
    public static void cache(Lane lane) {
        LANES[(int) lane.threadId & LANE_MASK] = lane;
        show(lane.threadId, lane.pages);
        if (lane.threadId <= LANE_MASK) {
            showHot(lane, Lane.NO_COUNTERS);
        }
    }

    /** Each lane's array is in one place only, so that another thread can take it away. */
    static void showHot(Lane lane, long[] counters) {
        if (lane.threadId > LANE_MASK) {
            lane.hot = counters;
        } else if (HOT[(int) lane.threadId] != counters) {
            // A needless write would take the cache line from the probes of other threads.
            HOT[(int) lane.threadId] = counters;
        }
    }

    static void show(long threadId, long[][] pages) {
        if (threadId <= LANE_MASK) {
            PAGES[(int) threadId] = pages;
        }
    }

    public static Lane cached(long threadId) {
        Lane lane = LANES[(int) threadId & LANE_MASK];
        return lane.threadId == threadId ? lane : NOBODY;
    }

    public static void forget(Lane lane) {
        if (cached(lane.threadId) == lane) {
            LANES[(int) lane.threadId & LANE_MASK] = NOBODY;
        }
        show(lane.threadId, NOBODY.pages);
        showHot(lane, Lane.NO_COUNTERS);
    }

    /** Routes all probes to the given hooks, or with null to nothing. */
    public static void install(@Nullable Hooks installed) {
        hooks = installed == null ? IDLE : installed;
        clear();
    }

    private static void clear() {
        Arrays.fill(LANES, NOBODY);
        Arrays.fill(PAGES, NOBODY.pages);
        Arrays.fill(HOT, Lane.NO_COUNTERS);
        Arrays.fill(SLOTS, null);
    }
}
