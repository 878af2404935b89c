package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.profile.jfr.JfrSample.SampledThread;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what each type of event in a chunk measures, and turns its events into samples. */
final class ChunkSamples {
    static final String CPU_TIME = "jdk.CPUTimeSample";
    static final String CPU_TIME_LOST = "jdk.CPUTimeSamplesLost";
    static final String NEW_TLAB = "jdk.ObjectAllocationInNewTLAB";
    private static final Stack LOST = new Stack(List.of(new Frame(Method.ofNative("[lost]"), 0, 0, FrameType.NATIVE)));

    /** A thread parked on anything else, such as a queue's condition, is idle rather than kept out. */
    private static final Pattern LOCK_CLASS =
            Pattern.compile("java.util.concurrent.(locks.(Reentrant|StampedLock)|Semaphore)");

    private final Chunk chunk;
    private final Weights weights;
    private final Tags tags;
    private final Set<String> occurring;
    private final Set<Event> events;
    private final JfrDecoder.Listener listener;
    private final StackResolver stacks;

    /**
     * @param occurring the names of the types that the chunk has events of
     * @param events gains each event that is found
     */
    ChunkSamples(
            Chunk chunk,
            StackResolver stacks,
            Weights weights,
            Tags tags,
            Set<String> occurring,
            Set<Event> events,
            JfrDecoder.Listener listener) {
        this.chunk = chunk;
        this.weights = weights;
        this.tags = tags;
        this.occurring = occurring;
        this.events = events;
        this.listener = listener;
        this.stacks = stacks;
    }

    /** Where two types measure the same thing, only the more exact one is read, so that nothing counts twice. */
    @Nullable
    Runnable action(Type type) {
        return switch (type.name) {
            case "jdk.ExecutionSample" -> {
                if (chunk.byAsyncProfiler) {
                    yield asyncExecution(type);
                }
                yield occurring.contains(CPU_TIME) || occurring.contains(CPU_TIME_LOST) ? null : jdkExecution(type);
            }
            case CPU_TIME -> cpuTime(type);
            case CPU_TIME_LOST -> lost(type);
            case "profiler.WallClockSample" -> wall(type);
            case NEW_TLAB, "jdk.ObjectAllocationOutsideTLAB" -> allocation(type);
            case "jdk.ObjectAllocationSample" -> occurring.contains(NEW_TLAB) ? null : weightedAllocation(type);
            case "jdk.JavaMonitorEnter" -> lock(type);
            case "jdk.ThreadPark" -> park(type);
            default -> null;
        };
    }

    private Runnable jdkExecution(Type type) {
        Emitter cpu = new Emitter(type, Event.CPU);
        return cpu.ifWanted(() -> cpu.emit(1, weights.execution(), 0, false));
    }

    private Runnable cpuTime(Type type) {
        Emitter cpu = new Emitter(type, Event.CPU);
        int period = type.slot("samplingPeriod");
        return cpu.ifWanted(() -> cpu.emit(1, (double) chunk.header.nanos(type.number(period)), 0, false));
    }

    private Runnable lost(Type type) {
        Emitter cpu = new Emitter(type, Event.CPU);
        int samples = type.slot("lostSamples");
        return cpu.ifWanted(() -> {
            long count = (int) type.number(samples);
            if (count > 0) {
                weights.caveats.lost(count);
                cpu.emit(LOST, count, (double) count * weights.lostNanos(), 0, false);
            }
        });
    }

    /** Since version 3, async-profiler gives a thread state only to wall samples. */
    private Runnable asyncExecution(Type type) {
        Runnable wall = wall(type);
        if (weights.settings.asyncEvent().equals(Event.WALL)) {
            return wall;
        }
        Emitter emitter = new Emitter(type, weights.settings.asyncEvent());
        Runnable main = emitter.ifWanted(() -> emitter.emit(1, weights.execution(), 0, false));
        int state = type.slot("state");
        long stateless = chunk.constants.threadStates.idOf("STATE_DEFAULT");
        return () -> (stateless < 0 || type.number(state) == stateless ? main : wall).run();
    }

    private Runnable wall(Type type) {
        Emitter wall = new Emitter(type, Event.WALL);
        int state = type.slot("state");
        int samples = type.slot("samples");
        int span = type.slot("timeSpan");
        long sleeping = chunk.constants.threadStates.idOf("STATE_SLEEPING");
        return wall.ifWanted(() -> {
            long count = Math.max(1, (int) type.number(samples));
            long spanNanos = Math.max(0, chunk.header.nanos(type.number(span)));
            boolean waiting = type.number(state) == sleeping;
            wall.emit(count, (double) count * weights.wallNanos(wall.thread(), !waiting), spanNanos, waiting);
        });
    }

    /**
     * An allocation that opened a buffer stands for the whole buffer. Where async-profiler drew it at random, the weight
     * that it wrote is the larger of size and interval, a third too little when the two are alike. So the size is
     * divided by its chance of being drawn. Where it traced buffers instead, it kept them as it keeps waits for locks,
     * and each stands for the interval at least.
     */
    private Runnable allocation(Type type) {
        Emitter alloc = new Emitter(type, Event.ALLOC);
        int weight = type.slot("tlabSize");
        int size = type.slot("allocationSize");
        long interval = weights.settings.asyncAllocBytes();
        long least = chunk.byAsyncProfiler ? weights.settings.asyncStatedAllocBytes() : 0;
        return alloc.ifWanted(() -> {
            long bytes = type.number(size);
            long written = type.number(weight);
            boolean drawn = chunk.byAsyncProfiler && bytes > 0 && written == Math.max(bytes, interval);
            long thread = chunk.constants
                    .threads
                    .getOrDefault(alloc.thread(), Constants.NO_THREAD)
                    .javaId();
            double value = drawn
                    ? (double) bytes / -Math.expm1((double) -bytes / (double) weights.drawnBytes(thread, interval))
                    : (double) Math.max(least, Math.max(written, bytes));
            alloc.emit(1, value, 0, false);
        });
    }

    private Runnable weightedAllocation(Type type) {
        Emitter alloc = new Emitter(type, Event.ALLOC);
        int weight = type.slot("weight");
        return alloc.ifWanted(() -> alloc.emit(
                1,
                (double) weights.firstAllocations.bytes(alloc.thread(), alloc.ticks(), type.number(weight)),
                0,
                false));
    }

    private Runnable lock(Type type) {
        Emitter lock = new Emitter(type, Event.LOCK);
        int duration = type.slot("duration");
        return lock.ifWanted(() -> {
            long nanos = Math.max(chunk.header.nanos(type.number(duration)), weights.leastLockNanos(chunk, type.name));
            lock.emit(1, (double) nanos, 0, true);
        });
    }

    private Runnable park(Type type) {
        Runnable lock = lock(type);
        int blocker = type.slot("parkedClass");
        return () -> {
            if (chunk.byAsyncProfiler
                    || LOCK_CLASS
                            .matcher(chunk.constants.className(type.number(blocker)))
                            .lookingAt()) {
                lock.run();
            }
        };
    }

    /** Completes a sample with the fields that all types share. */
    private final class Emitter {
        private final Type type;
        private final Event event;
        private final int timeSlot;
        private final int threadSlot;
        private final int stackSlot;
        private boolean listed;

        Emitter(Type type, Event event) {
            this.type = type;
            this.event = event;
            timeSlot = type.slot("startTime");
            threadSlot = type.slot("sampledThread", "eventThread");
            stackSlot = type.slot("stackTrace");
        }

        /** An event that is not wanted is listed all the same. */
        Runnable ifWanted(Runnable action) {
            return () -> {
                if (!listed) {
                    listed = true;
                    events.add(event);
                }
                if (listener.wants(event)) {
                    action.run();
                }
            };
        }

        long thread() {
            return type.number(threadSlot);
        }

        long ticks() {
            return type.number(timeSlot);
        }

        void emit(long count, double value, long spanNanos, boolean waiting) {
            Stack stack = stacks.stack(type.number(stackSlot));
            if (StackResolver.isCut(stack)) {
                weights.caveats.cut(stack, count, chunk.byAsyncProfiler);
            }
            emit(stack, count, value, spanNanos, waiting);
        }

        void emit(Stack stack, long count, double value, long spanNanos, boolean waiting) {
            long ticks = ticks();
            long threadId = thread();
            SampledThread thread = chunk.constants.threads.getOrDefault(threadId, Constants.NO_THREAD);
            listener.sample(new JfrSample(
                    event,
                    stack,
                    thread,
                    tags.at(threadId, ticks),
                    new JfrSample.Time(ticks, chunk.header.epochNanos(ticks), spanNanos),
                    count,
                    Math.max(0, value),
                    waiting));
        }
    }
}
