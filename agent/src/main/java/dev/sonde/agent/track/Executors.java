package dev.sonde.agent.track;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;

/** The thread pools that have been given a task, held weakly. */
final class Executors {
    private static final int MAX_POOLS = 64;

    private final CopyOnWriteArrayList<WeakReference<Object>> pools = new CopyOnWriteArrayList<>();

    void notice(Object pool) {
        if (pools.size() < MAX_POOLS && !knows(pool)) {
            // Two threads may both add it, so the reader counts each pool once.
            pools.add(new WeakReference<>(pool));
        }
    }

    private boolean knows(Object pool) {
        for (WeakReference<Object> known : pools) {
            if (known.refersTo(pool)) {
                return true;
            }
        }
        return false;
    }

    long queued() {
        pools.removeIf(known -> known.refersTo(null));
        Set<Object> seen = Collections.newSetFromMap(new java.util.IdentityHashMap<>());
        long tasks = 0;
        for (WeakReference<Object> known : pools) {
            if (known.get() instanceof ThreadPoolExecutor pool && seen.add(pool)) {
                tasks += pool.getQueue().size();
            }
        }
        return tasks;
    }
}
