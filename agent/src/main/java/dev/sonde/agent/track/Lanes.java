package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.wire.Wire;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The lanes of all platform threads that have met a probe. Virtual threads use their carrier's. */
final class Lanes {
    final Losses losses;
    final AtomicInteger spanBlocksLeft = new AtomicInteger(SpanBuffer.MAX_BLOCKS);

    /** A skip list, because a hash map would take locks. */
    private final Map<Long, ThreadLane> byThread = new ConcurrentSkipListMap<>();

    private final @Nullable ThreadMeter meter;

    /** The background counts of threads that have ended. Only the collector uses it. */
    private final Tally retired = new Tally();

    Lanes(Losses losses, @Nullable ThreadMeter meter) {
        this.losses = losses;
        this.meter = meter;
    }

    ThreadMeter meter() {
        return Objects.requireNonNull(meter, "the plan does not trace executions");
    }

    ThreadLane current() {
        Thread carrier = Carrier.current();
        long id = Carrier.idOf(carrier);
        if (Probes.cached(id) instanceof ThreadLane cached && cached.lanes == this) {
            return cached;
        }
        ThreadLane lane = byThread.get(id);
        if (lane == null) {
            lane = new ThreadLane(this, carrier);
            byThread.put(id, lane);
        }
        Probes.cache(lane);
        return lane;
    }

    Collection<ThreadLane> all() {
        return byThread.values();
    }

    /** Drains every lane's spans, and lets go of the lanes whose thread has ended. */
    void drainTo(Wire.Batch.Builder batch) {
        for (ThreadLane lane : all()) {
            boolean ended = lane.hasEnded();
            Wire.Spans.Builder spans = lane.drainSpans();
            if (spans.getOwnersCount() > 0) {
                batch.addSpans(spans);
            }
            if (ended) {
                lane.background.addTo(retired);
                lane.retire();
                byThread.remove(lane.id);
                Probes.forget(lane);
            }
        }
    }

    /** Adds what the threads that have ended counted outside traces. */
    void addRetired(Tally total) {
        total.add(retired, 1);
    }
}
