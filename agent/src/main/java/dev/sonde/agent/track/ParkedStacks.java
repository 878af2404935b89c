package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.budget.Spool;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stacks at which virtual threads have parked. Each has its hash as an id, and goes to the tool once. A
 * {@code Throwable} walks a stack many times faster than anything that names the frames, so the host's thread only
 * hashes what HotSpot has put into one, and the agent's thread names the frames of a stack that is new.
 */
final class ParkedStacks {
    /** In place of an id, for a stack that there was no room for. */
    static final long UNKNOWN = 0;

    /** Where HotSpot cuts the stack of a {@code Throwable}. */
    private static final int MAX_FRAMES = 1024;

    /** A stack's objects and its place in the queue, beside the frames. */
    private static final int STACK_BYTES = 120;

    private static final int ARRAY_BYTES = 16;
    private static final int ELEMENT_BYTES = 56;

    /** The field {@code Throwable.backtrace}, or null on a JVM without it. */
    private static final @Nullable VarHandle BACKTRACE = backtrace();

    /** Cloned and never constructed in a hook, where it would count as one of the host's exceptions. */
    private static final class Walk extends Throwable implements Cloneable {
        private static final long serialVersionUID = 1;

        Throwable here() {
            try {
                return ((Throwable) clone()).fillInStackTrace();
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** A stack in either form, with its hash and its size. */
    private static final class Walked implements Consumer<StackWalker.StackFrame> {
        final List<StackTraceElement> named = new ArrayList<>();

        @Nullable
        Throwable unnamed;

        long hash;
        int bytes = STACK_BYTES;

        @Override
        public void accept(StackWalker.StackFrame frame) {
            if (named.size() < MAX_FRAMES) {
                add(frame.toStackTraceElement());
            }
        }

        void add(StackTraceElement frame) {
            named.add(frame);
            mix(frame.getClassName().hashCode());
            mix(frame.getMethodName().hashCode());
            mix(frame.getLineNumber());
            bytes += ELEMENT_BYTES;
        }

        /** A backtrace is nested arrays of classes, method numbers and bytecode offsets, in whatever layout. */
        void addBacktrace(@Nullable Object part) {
            if (part instanceof Class<?> type) {
                mix(System.identityHashCode(type));
            } else if (part instanceof Object[] parts) {
                bytes += ARRAY_BYTES + Integer.BYTES * parts.length;
                for (Object inner : parts) {
                    addBacktrace(inner);
                }
            } else if (part instanceof short[] numbers) {
                bytes += ARRAY_BYTES + Short.BYTES * numbers.length;
                for (short number : numbers) {
                    mix(number);
                }
            } else if (part instanceof int[] numbers) {
                bytes += ARRAY_BYTES + Integer.BYTES * numbers.length;
                for (int number : numbers) {
                    mix(number);
                }
            } else if (part instanceof long[] addresses) {
                bytes += ARRAY_BYTES + Long.BYTES * addresses.length;
            }
        }

        private void mix(int number) {
            hash = (Long.rotateLeft(hash, 23) ^ number) * 0x9E3779B97F4A7C15L + 1;
        }

        /** Never {@link #UNKNOWN}, and at most eight bytes as a packed span's owner. */
        long id() {
            return (hash >>> 10) + 1;
        }

        List<StackTraceElement> frames() {
            return unnamed == null ? named : Arrays.asList(unnamed.getStackTrace());
        }
    }

    private final Walk walk = new Walk();
    private final HeapBudget budget;
    private final Queue<Walked> unsent = new ConcurrentLinkedQueue<>();

    /** A cache of the ids that are queued or sent. A stack that drops out of it is sent again. */
    private final AtomicLongArray known;

    ParkedStacks(HeapBudget budget) {
        this.budget = budget;
        int slots = (int) Math.max(1, Math.min(4096, budget.limitBytes() / 16 / Long.BYTES));
        this.known = new AtomicLongArray(budget.reserve((long) Long.BYTES * slots) ? slots : 1);
    }

    private static @Nullable VarHandle backtrace() {
        try {
            return MethodHandles.privateLookupIn(Throwable.class, MethodHandles.lookup())
                    .findVarHandle(Throwable.class, "backtrace", Object.class);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** The id of the caller's stack. */
    long ofCaller() {
        Walked stack = new Walked();
        Throwable here = walk.here();
        if (BACKTRACE == null) {
            for (StackTraceElement frame : here.getStackTrace()) {
                stack.add(frame);
            }
        } else {
            stack.unnamed = here;
            stack.addBacktrace((Object) BACKTRACE.get(here));
        }
        return keep(stack);
    }

    /** The id of the stack that the walker is for. */
    long of(StackWalker walker) {
        Walked stack = new Walked();
        walker.forEach(stack);
        return keep(stack);
    }

    private long keep(Walked stack) {
        long id = stack.id();
        if (known.get(slotOf(id)) != id) {
            if (!budget.reserve(stack.bytes)) {
                return UNKNOWN;
            }
            unsent.add(stack);
            known.set(slotOf(id), id);
        }
        return id;
    }

    private int slotOf(long id) {
        return (int) (id % known.length());
    }

    /** Call it after draining what refers to the stacks, so that the tool has each stack in time. */
    void drainTo(Wire.Batch.Builder batch) throws IOException {
        if (unsent.isEmpty()) {
            return;
        }
        try (Spool zipped = new Spool(budget, WritableFolders.NONE)) {
            for (int left = unsent.size(); left > 0; left--) {
                Walked stack = unsent.remove();
                budget.release(stack.bytes);
                if (!zipped.add(Wire.Batch.newBuilder()
                        .putParkedStacks(stack.id(), message(stack.frames()))
                        .build())) {
                    known.set(slotOf(stack.id()), UNKNOWN);
                }
            }
            zipped.drainTo(batch);
        }
    }

    private static Wire.ThreadStack message(List<StackTraceElement> frames) {
        Wire.ThreadStack.Builder stack = Wire.ThreadStack.newBuilder();
        for (StackTraceElement frame : frames) {
            if (frame.getClassName().equals(Probes.class.getName())) {
                // All frames so far are the hook's.
                stack.clearFrames();
            } else {
                stack.addFrames(StackMessages.line(frame));
            }
        }
        return stack.build();
    }

    /** Has every stack sent again, since a batch did not reach the tool. */
    void forget() {
        for (int i = 0; i < known.length(); i++) {
            known.set(i, UNKNOWN);
        }
    }
}
