package dev.sonde.core.jfr;

import dev.sonde.core.profile.Event;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what each type of event in a chunk measures, and turns its events into samples. */
final class ChunkSamples {
    private static final String CPU_TIME = "jdk.CPUTimeSample";
    private static final String NEW_TLAB = "jdk.ObjectAllocationInNewTLAB";
    private static final Constants.SampledThread NO_THREAD = new Constants.SampledThread("", 0);

    /** A thread parked on anything else, such as a queue's condition, is idle rather than kept out. */
    private static final Pattern LOCK_CLASS =
            Pattern.compile("java.util.concurrent.(locks.(Reentrant|StampedLock)|Semaphore)");

    private final Chunk chunk;
    private final Settings settings;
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
            Settings settings,
            Tags tags,
            Set<String> occurring,
            Set<Event> events,
            JfrDecoder.Listener listener) {
        this.chunk = chunk;
        this.settings = settings;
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
                yield occurring.contains(CPU_TIME) ? null : jdkExecution(type);
            }
            case CPU_TIME -> timed(type, Event.CPU, "samplingPeriod");
            case "profiler.WallClockSample" -> wall(type);
            case NEW_TLAB, "jdk.ObjectAllocationOutsideTLAB" -> allocation(type);
            case "jdk.ObjectAllocationSample" -> occurring.contains(NEW_TLAB) ? null : allocation(type);
            case "jdk.JavaMonitorEnter" -> timed(type, Event.LOCK, "duration");
            case "jdk.ThreadPark" -> park(type);
            default -> null;
        };
    }

    private Runnable jdkExecution(Type type) {
        Emitter cpu = new Emitter(type, Event.CPU);
        double periodNanos = (double) settings.jdkPeriodNanos();
        return () -> cpu.emit(1, periodNanos, 0, false);
    }

    /** Since version 3, async-profiler gives a thread state only to wall samples. */
    private Runnable asyncExecution(Type type) {
        Emitter main = new Emitter(type, settings.asyncEvent());
        Emitter wall = new Emitter(type, Event.WALL);
        int state = type.slot("state");
        long stateless = chunk.constants.threadStates.idOf("STATE_DEFAULT");
        long sleeping = chunk.constants.threadStates.idOf("STATE_SLEEPING");
        return () -> {
            Emitter emitter = stateless < 0 || type.number(state) == stateless ? main : wall;
            emitter.emit(1, emitter.asyncInterval(), 0, type.number(state) == sleeping);
        };
    }

    private Runnable wall(Type type) {
        Emitter wall = new Emitter(type, Event.WALL);
        int state = type.slot("state");
        int samples = type.slot("samples");
        int span = type.slot("timeSpan");
        long sleeping = chunk.constants.threadStates.idOf("STATE_SLEEPING");
        return () -> {
            long count = Math.max(1, (int) type.number(samples));
            long spanNanos = Math.max(0, chunk.header.nanos(type.number(span)));
            wall.emit(count, (double) count * wall.asyncInterval(), spanNanos, type.number(state) == sleeping);
        };
    }

    /**
     * An allocation that opened a buffer stands for the whole buffer. Where async-profiler drew it at random, the weight
     * that it wrote is the larger of size and interval, a third too little when the two are alike. So the size is
     * divided by its chance of being drawn.
     */
    private Runnable allocation(Type type) {
        Emitter alloc = new Emitter(type, Event.ALLOC);
        int weight = type.slot("weight", "tlabSize");
        int size = type.slot("allocationSize");
        long interval = settings.asyncAllocBytes();
        return () -> {
            long bytes = type.number(size);
            long written = type.number(weight);
            boolean drawn = chunk.byAsyncProfiler && bytes > 0 && written == Math.max(bytes, interval);
            double value = drawn
                    ? (double) bytes / -Math.expm1((double) -bytes / (double) interval)
                    : (double) Math.max(written, bytes);
            alloc.emit(1, value, 0, false);
        };
    }

    private Runnable timed(Type type, Event event, String ticksField) {
        Emitter emitter = new Emitter(type, event);
        int ticks = type.slot(ticksField);
        boolean waiting = event.equals(Event.LOCK);
        return () -> emitter.emit(1, (double) chunk.header.nanos(type.number(ticks)), 0, waiting);
    }

    private Runnable park(Type type) {
        Runnable lock = timed(type, Event.LOCK, "duration");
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
        private long interval;

        Emitter(Type type, Event event) {
            this.type = type;
            this.event = event;
            timeSlot = type.slot("startTime");
            threadSlot = type.slot("sampledThread", "eventThread");
            stackSlot = type.slot("stackTrace");
        }

        /** Looked up on first use, so that a missing setting is reported only if it matters. */
        double asyncInterval() {
            if (interval == 0) {
                interval = settings.asyncInterval(event);
            }
            return (double) interval;
        }

        void emit(long count, double value, long spanNanos, boolean waiting) {
            if (!listed) {
                listed = true;
                events.add(event);
            }
            if (!listener.wants(event)) {
                return;
            }
            long ticks = type.number(timeSlot);
            long threadId = type.number(threadSlot);
            Constants.SampledThread thread = chunk.constants.threads.getOrDefault(threadId, NO_THREAD);
            listener.sample(new JfrSample(
                    event,
                    stacks.stack(type.number(stackSlot)),
                    thread.javaId(),
                    thread.name(),
                    tags.at(threadId, ticks),
                    ticks,
                    chunk.header.epochNanos(ticks),
                    spanNanos,
                    count,
                    Math.max(0, value),
                    waiting));
        }
    }
}
