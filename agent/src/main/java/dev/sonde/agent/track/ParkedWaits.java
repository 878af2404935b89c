package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Records where unmounted virtual threads wait, which no sampler sees. The agent's own thread looks at them in ticks,
 * so that parking costs the host no stack walk, and a wait for a monitor shows like any other.
 */
final class ParkedWaits {
    private static final int MAX_WAITS = 20_000;

    /** A thread that has been woken and waits for a carrier is in another state, and so in another wait. */
    private record Parking(Segment segment, int number, Thread.State state) {}

    private final IdentityTable<Segment> parked;
    private final Losses losses;
    private final Map<Parking, Wire.Wait.Builder> waits = new HashMap<>();
    private long lastTickNanos = System.nanoTime();
    private long lastElapsed;

    ParkedWaits(IdentityTable<Segment> parked, Losses losses) {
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
        for (Segment segment : segments()) {
            Parking parking = new Parking(segment, segment.parkings, segment.thread.getState());
            Wire.Wait.Builder wait = waits.get(parking);
            if (wait != null) {
                wait.setDurationNanos(wait.getDurationNanos() + elapsed);
            } else if (waits.size() >= MAX_WAITS) {
                losses.add(Losses.Cause.WAIT);
            } else {
                // A short wait stands for all those that the ticks miss, though not for those of one unusually long
                // rest.
                long age = Math.max(0, Math.min(elapsed, now - segment.sinceNanos));
                begin(parking, now - age, Math.min(elapsed, Math.max(age, 2 * usual)));
            }
        }
    }

    List<Segment> segments() {
        List<Segment> segments = new ArrayList<>();
        parked.forEach(segments::add);
        return segments;
    }

    private void begin(Parking parking, long startNanos, long durationNanos) {
        Segment segment = parking.segment;
        StackTraceElement[] frames = segment.thread.getStackTrace();
        // If it woke meanwhile, this is a running stack, and the sampler has those.
        if (parking.number % 2 != 0 && segment.parkings == parking.number) {
            waits.put(
                    parking,
                    Wire.Wait.newBuilder()
                            .setOwner(segment.execution.owner())
                            .setDepth(segment.depth)
                            .setRunnable(parking.state == Thread.State.RUNNABLE)
                            .setBlocked(parking.state == Thread.State.BLOCKED)
                            .setStartNanos(startNanos)
                            .setDurationNanos(durationNanos)
                            .setStack(Stacks.of(segment.thread, frames)));
        }
    }

    synchronized void drainTo(Wire.Batch.Builder batch) {
        waits.values().forEach(batch::addWaits);
        waits.clear();
    }
}
