package dev.sonde.agent.weave;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings a plan to the classes that were loaded before it, in short steps. It first examines them all, then changes those
 * that get hooks, and then the others that need it.
 */
public final class Rollout {
    /** About a tenth of a second's work. */
    private static final int EXAMINED_A_STEP = 1000;

    /** Why a loaded class must be changed. */
    enum Need {
        NONE,
        HOOKS,
        /** For counters, or to be compiled anew. */
        OTHER
    }

    private final Weaver weaver;
    private final Class<?>[] loaded;
    private final List<Class<?>> hooked = new ArrayList<>();
    private final List<Class<?>> others = new ArrayList<>();
    private int examined;
    private int changed;

    Rollout(Weaver weaver, Class<?>[] loaded) {
        this.weaver = weaver;
        this.loaded = loaded;
    }

    /** Examines some classes or changes one batch, and never both. */
    public void step() {
        if (examined < loaded.length) {
            for (int end = Math.min(loaded.length, examined + EXAMINED_A_STEP); examined < end; examined++) {
                Need need = weaver.examine(loaded[examined]);
                if (need != Need.NONE) {
                    (need == Need.HOOKS ? hooked : others).add(loaded[examined]);
                }
            }
        } else {
            List<Class<?>> left = hasHooks() ? others : hooked;
            List<Class<?>> batch = left.subList(0, Math.min(left.size(), weaver.batchSize()));
            weaver.weaveAgain(batch);
            changed += batch.size();
            batch.clear();
        }
    }

    /** Whether every hook is in place. */
    public boolean hasHooks() {
        return examined == loaded.length && hooked.isEmpty();
    }

    public boolean isDone() {
        return hasHooks() && others.isEmpty();
    }

    public Wire.Weaving progress() {
        return Wire.Weaving.newBuilder()
                .setLoaded(loaded.length)
                .setExamined(examined)
                .setChosen(changed + hooked.size() + others.size())
                .setChanged(changed)
                .build();
    }
}
