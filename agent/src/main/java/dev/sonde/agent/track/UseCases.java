package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** The use cases by name, for plans that keep totals and not each execution. */
final class UseCases {
    private static final int MAX_NAMES = 500;
    private static final int MAX_NAME_CHARS = 300;

    private final ConcurrentMap<String, UseCase> byName = new ConcurrentSkipListMap<>();
    private final AtomicLong lastId = new AtomicLong(1);
    private final UseCase outside = new UseCase(0, "");
    private final UseCase overflow = new UseCase(1, "(other)");
    private final Lanes lanes;
    private final boolean counted;

    UseCases(Lanes lanes, boolean counted) {
        this.lanes = lanes;
        this.counted = counted;
    }

    Execution begin(String name) {
        UseCase useCase = named(name.length() > MAX_NAME_CHARS ? name.substring(0, MAX_NAME_CHARS) : name);
        return Execution.summed(useCase, name, counted);
    }

    private UseCase named(String name) {
        UseCase known = byName.get(name);
        if (known != null) {
            return known;
        }
        if (lastId.get() > MAX_NAMES) {
            lanes.losses.add(Losses.Cause.NAME);
            return overflow;
        }
        UseCase created = new UseCase(lastId.incrementAndGet(), name);
        known = byName.putIfAbsent(name, created);
        return known == null ? created : known;
    }

    void drainTo(Wire.Batch.Builder batch) {
        Tally background = new Tally();
        lanes.addRetired(background);
        lanes.all().forEach(lane -> lane.background.addTo(background));
        batch.addUseCases(outside.drain(background)).addUseCases(overflow.drain(new Tally()));
        byName.values().forEach(useCase -> batch.addUseCases(useCase.drain(new Tally())));
    }
}
