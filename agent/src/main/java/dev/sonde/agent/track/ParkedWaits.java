package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records where unmounted virtual threads wait, which no sampler sees. The agent's own thread looks at them in ticks,
 * so that parking costs the host no stack walk, and a wait for a monitor shows like any other.
 */
final class ParkedWaits {
    /** A wait's message with its key and its thread's message, beside the frames. */
    private static final int WAIT_BYTES = 220;

    /** A frame's message, and its element in the key by which stacks are shared. */
    private static final int FRAME_BYTES = 96;

    /** The rest is for spans, without which no sample has a use case. */
    private static final int PERCENT = 75;

    /** A thread that has been woken and waits for a carrier is in another state, and so in another wait. */
    private record Parking(ExecutionSegment segment, int number, Thread.State state) {}

    private final IdentityTable<ExecutionSegment> parked;
    private final Losses losses;
    private final Map<Parking, Wire.Wait.Builder> waits = new HashMap<>();

    /** Threads mostly wait in a few places, and their waits share the frames. */
    private final Map<List<StackTraceElement>, Wire.ThreadStack> stacks = new HashMap<>();

    private final HeapBudget whole;
    private HeapBudget budget;
    private long lastTickNanos = System.nanoTime();
    private long lastElapsed;

    ParkedWaits(IdentityTable<ExecutionSegment> parked, Losses losses, HeapBudget whole) {
        this.whole = whole;
        this.budget = whole.part(PERCENT);
        this.parked = parked;
        this.losses = losses;
    }

    /** Charges the time since the last tick to every thread that is parked now. */
    synchronized void tick() {
        long now = System.nanoTime();
        long elapsed = now - lastTickNanos;
        lastTickNanos = now;
        long usual = lastElapsed;
        lastElapsed = elapsed;
        for (ExecutionSegment segment : segments()) {
            Parking parking = new Parking(segment, segment.parkings, segment.thread.getState());
            Wire.Wait.Builder wait = waits.get(parking);
            if (wait != null) {
                wait.setDurationNanos(wait.getDurationNanos() + elapsed);
            } else if (!budget.reserve(WAIT_BYTES)) {
                losses.add(Losses.Cause.WAIT);
            } else {
                // A short wait stands for all those that the ticks miss, though not for those of one unusually long
                // rest.
                long age = Math.max(0, Math.min(elapsed, now - segment.sinceNanos));
                begin(parking, now - age, Math.min(elapsed, Math.max(age, 2 * usual)));
            }
        }
    }

    List<ExecutionSegment> segments() {
        List<ExecutionSegment> segments = new ArrayList<>();
        parked.forEach(segments::add);
        return segments;
    }

    private void begin(Parking parking, long startNanos, long durationNanos) {
        ExecutionSegment segment = parking.segment;
        StackTraceElement[] frames = segment.thread.getStackTrace();
        // If it woke meanwhile, this is a running stack, and the sampler has those.
        boolean stillParked = parking.number % 2 != 0 && segment.parkings == parking.number;
        Wire.ThreadStack shared = stillParked ? share(segment.thread, frames) : null;
        if (shared == null) {
            budget.release(WAIT_BYTES);
        } else {
            waits.put(
                    parking,
                    Wire.Wait.newBuilder()
                            .setOwner(segment.execution.owner())
                            .setDepth(segment.depth)
                            .setRunnable(parking.state == Thread.State.RUNNABLE)
                            .setBlocked(parking.state == Thread.State.BLOCKED)
                            .setStartNanos(startNanos)
                            .setDurationNanos(durationNanos)
                            .setStack(shared.toBuilder()
                                    .setThread(Carrier.idOf(segment.thread))
                                    .setName(segment.thread.getName())));
        }
    }

    /** Null if there is no room for a new stack. */
    private Wire.@Nullable ThreadStack share(Thread thread, StackTraceElement[] frames) {
        List<StackTraceElement> key = Arrays.asList(frames);
        if (!stacks.containsKey(key) && !budget.reserve((long) FRAME_BYTES * (frames.length + 1))) {
            losses.add(Losses.Cause.WAIT);
            return null;
        }
        return stacks.computeIfAbsent(key, absent -> StackMessages.of(thread, frames));
    }

    synchronized void drainTo(Wire.Batch.Builder batch) {
        waits.values().forEach(batch::addWaits);
        waits.clear();
        stacks.clear();
        budget.close();
        budget = whole.part(PERCENT);
    }
}
