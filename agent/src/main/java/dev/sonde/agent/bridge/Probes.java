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
    /** Each of the two tables takes 64 KB, which a small heap cannot spare. */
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

    /** Counts a call, and returns the page on which the method counts its branches; null if the thread lacks it. */
    public static long @Nullable [] call(int page, int size, int index) {
        long id = Carrier.idOf(Carrier.current());
        long[][] pages = id <= LANE_MASK ? PAGES[(int) id & LANE_MASK] : cached(id).pages;
        long[] counters;
        // Unsigned, so that the compiler takes it for the array's own check.
        if (Integer.compareUnsigned(page, pages.length) >= 0
                || (counters = pages[page]) == null
                || counters.length != size) {
            return null;
        }
        counters[index]++;
        return counters;
    }

    /** Does the same where {@link #call} could not. */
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
    }

    /** Routes all probes to the given hooks, or with null to nothing. */
    public static void install(@Nullable Hooks installed) {
        hooks = installed == null ? IDLE : installed;
        clear();
    }

    private static void clear() {
        Arrays.fill(LANES, NOBODY);
        Arrays.fill(PAGES, NOBODY.pages);
    }
}
