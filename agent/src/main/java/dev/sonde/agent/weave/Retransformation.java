package dev.sonde.agent.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the JVM pass loaded classes through the transformers again, in batches that keep its pauses short. A batch fails
 * as a whole, as on a class that cannot be linked. So this watches how far the JVM came, and goes on from there.
 */
final class Retransformation implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final WeavingLog log;
    private final BatchSize size;
    private final Thread thread = Thread.currentThread();
    private @Nullable Class<?> reached;
    private long reachedNanos;

    private Retransformation(Instrumentation instrumentation, WeavingLog log, BatchSize size) {
        this.instrumentation = instrumentation;
        this.log = log;
        this.size = size;
    }

    /** Returns whether the JVM changed all. The others are noted in the log. */
    static boolean run(Instrumentation instrumentation, List<Class<?>> types, WeavingLog log, BatchSize size) {
        boolean all = true;
        for (List<Class<?>> left = types; !left.isEmpty(); ) {
            ParameterNames names = new ParameterNames(left.subList(0, Math.min(left.size(), size.classes())));
            all &= new Retransformation(instrumentation, log, size).change(left.subList(0, names.count), names);
            left = left.subList(names.count, left.size());
        }
        return all;
    }

    private boolean change(List<Class<?>> types, ParameterNames names) {
        instrumentation.addTransformer(this, true);
        instrumentation.addTransformer(names, true);
        try {
            return change(types);
        } finally {
            instrumentation.removeTransformer(names);
            instrumentation.removeTransformer(this);
        }
    }

    private boolean change(List<Class<?>> types) {
        List<Class<?>> passed = new ArrayList<>();
        List<Class<?>> suspects = new ArrayList<>();
        List<Class<?>> left = types;
        while (failureOf(left) != null) {
            // Without a class that was reached, the fault may be anywhere, and halving finds it.
            int culprit = left.indexOf(reached);
            if (culprit < 0) {
                suspects.addAll(left);
                break;
            }
            passed.addAll(left.subList(0, culprit));
            suspects.add(left.get(culprit));
            left = left.subList(culprit + 1, left.size());
        }
        boolean all = changeByHalves(passed);
        return changeByHalves(suspects) && all;
    }

    private boolean changeByHalves(List<Class<?>> types) {
        Throwable failure = failureOf(types);
        if (failure == null) {
            return true;
        }
        if (types.size() == 1) {
            log.skip(types.get(0).getName(), "the JVM would not change it: " + failure);
            return false;
        }
        boolean first = changeByHalves(types.subList(0, types.size() / 2));
        return changeByHalves(types.subList(types.size() / 2, types.size())) && first;
    }

    private @Nullable Throwable failureOf(List<Class<?>> types) {
        reached = null;
        try {
            if (!types.isEmpty()) {
                instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
                // The JVM reads the classes while the host runs, and stops it only after the last.
                size.measured(types.size(), System.nanoTime() - reachedNanos);
            }
            return null;
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            return e;
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Threads may override equals.
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null || Thread.currentThread() != thread) {
            return null;
        }
        reached = redefined;
        reachedNanos = System.nanoTime();
        byte[] mended = RecordRepair.of(redefined, bytes);
        return mended == bytes ? null : mended;
    }
}
