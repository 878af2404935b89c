package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

    private final @Nullable Census census;

    UseCases(Lanes lanes, boolean counted, @Nullable Census census) {
        this.census = census;
        this.lanes = lanes;
        this.counted = counted;
    }

    Execution begin(String name) {
        return begin(name, false);
    }

    Execution beginRequest(String route) {
        return begin(route, true);
    }

    private Execution begin(String name, boolean overHttp) {
        if (census != null) {
            Segment outer = lanes.current().current();
            return Execution.visited(
                    census.begin(name, overHttp, outer == null || outer.disowned ? null : outer.execution.visit), name);
        }
        UseCase useCase = named(name.length() > MAX_NAME_CHARS ? name.substring(0, MAX_NAME_CHARS) : name);
        useCase.begun.increment();
        if (overHttp && !useCase.overHttp) {
            useCase.overHttp = true;
        }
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

    void read(Gauges out) {
        List<UseCase> all = new ArrayList<>(byName.values());
        all.add(overflow);
        for (UseCase useCase : all) {
            read(out, useCase.name, List.of(useCase));
        }
        read(out, "", all);
        all.removeIf(useCase -> !useCase.overHttp);
        out.total("framework.http.requests", "", sum(all, useCase -> useCase.finished));
        out.total("framework.http.time", "", sum(all, useCase -> useCase.spentNanos));
    }

    private static void read(Gauges out, String part, List<UseCase> some) {
        out.total("application.arrivals", part, sum(some, useCase -> useCase.begun));
        out.total("application.throughput", part, sum(some, useCase -> useCase.finished));
        out.total("application.time", part, sum(some, useCase -> useCase.spentNanos));
    }

    private static double sum(List<UseCase> some, Function<UseCase, LongAdder> total) {
        long sum = 0;
        for (UseCase useCase : some) {
            sum += total.apply(useCase).sum();
        }
        return (double) sum;
    }

    void drainTo(Wire.Batch.Builder batch) {
        Tally background = new Tally();
        lanes.addRetired(background);
        lanes.all().forEach(lane -> lane.background.addTo(background));
        batch.addUseCases(outside.drain(background)).addUseCases(overflow.drain(new Tally()));
        byName.values().forEach(useCase -> batch.addUseCases(useCase.drain(new Tally())));
    }
}
