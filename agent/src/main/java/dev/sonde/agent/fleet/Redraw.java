package dev.sonde.agent.fleet;

import dev.sonde.agent.weave.Weaver;
import dev.sonde.wire.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the loaded classes to another slice, a few at a tick, since each one deoptimises its callers. */
final class Redraw {
    private static final int CLASSES_A_TICK = 16;

    private final Weaver weaver;
    private final ProbedCode code;
    private final BitSet changed;
    private @Nullable List<Class<?>> left;

    Redraw(Weaver weaver, ProbedCode code, Slice next) {
        this.weaver = weaver;
        this.code = code;
        this.changed = code.moveTo(next);
    }

    /** Returns whether it is done. Classes are listed a tick after the change, when those that were loading are there. */
    boolean advance() {
        if (left == null) {
            left = new ArrayList<>(weaver.included());
            left.removeIf(type -> !changed.get(code.hash.bucketOfClass(type.getName())));
        }
        List<Class<?>> some = left.subList(Math.max(0, left.size() - CLASSES_A_TICK), left.size());
        weaver.weaveAgain(List.copyOf(some));
        some.clear();
        return left.isEmpty();
    }
}
