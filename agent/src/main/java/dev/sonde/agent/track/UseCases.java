package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The use cases by name, for plans that keep totals and not each execution. */
final class UseCases {
    private static final int MAX_NAMES = 500;
    private static final int MAX_NAME_CHARS = 300;

    private final ConcurrentMap<String, UseCaseTotals> byName = new ConcurrentSkipListMap<>();
    private final AtomicLong lastId = new AtomicLong(1);
    private final UseCaseTotals outside;
    private final UseCaseTotals overflow;
    private final HeapBudget routeBudget;
    private final Lanes lanes;
    private final boolean counted;

    private final @Nullable FleetAccounting fleet;

    UseCases(Lanes lanes, boolean counted, @Nullable FleetAccounting fleet) {
        this.fleet = fleet;
        this.lanes = lanes;
        this.counted = counted;
        this.outside = new UseCaseTotals(0, "", lanes);
        this.overflow = new UseCaseTotals(1, "(other)", lanes);
        // Any client can invent routes, so they must leave room for the use cases that the user has named.
        this.routeBudget = lanes.shares.useCases.part(95);
    }

    RunningExecution begin(String name) {
        return begin(name, false);
    }

    RunningExecution beginRequest(String route) {
        return begin(route, true);
    }

    private RunningExecution begin(String name, boolean overHttp) {
        if (fleet != null) {
            ExecutionSegment outer = lanes.current().current();
            return RunningExecution.ofFleet(
                    fleet.begin(name, overHttp, outer == null || outer.disowned ? null : outer.execution.accounted),
                    name);
        }
        return RunningExecution.summed(enter(name, overHttp), name, counted);
    }

    /** Whether some single executions are kept, with the ids of their traces. A fleet has only sums. */
    boolean keepsExecutions() {
        return fleet == null;
    }

    /** Whether a route may be given to a request before its router has spoken. A fleet keeps users' data out of any. */
    boolean mayUse(String route) {
        return fleet != null || byName.containsKey(route);
    }

    /** Says that the words of this path are the application's own, which only a fleet needs to know. */
    void declare(String path) {
        if (fleet != null) {
            fleet.declare(path);
        }
    }

    /** Until it is renamed, its work counts as outside all use cases. Not for a fleet. */
    RunningExecution beginUnnamed() {
        return RunningExecution.summed(outside, "", counted);
    }

    void rename(RunningExecution execution, String route) {
        if (execution.accounted != null) {
            execution.accounted.rename(route);
        }
        execution.rename(route, fleet == null ? enter(route, true) : null);
    }

    private UseCaseTotals enter(String name, boolean overHttp) {
        UseCaseTotals useCase =
                named(name.length() > MAX_NAME_CHARS ? name.substring(0, MAX_NAME_CHARS) : name, overHttp);
        useCase.begun.incrementAndGet();
        if (overHttp && !useCase.overHttp) {
            useCase.overHttp = true;
        }
        return useCase;
    }

    private UseCaseTotals named(String name, boolean overHttp) {
        UseCaseTotals known = byName.get(name);
        if (known != null) {
            return known;
        }
        if (lastId.get() > MAX_NAMES) {
            lanes.losses.add(Losses.Cause.NAME);
            return overflow;
        }
        HeapBudget budget = overHttp ? routeBudget : lanes.shares.useCases;
        long bytes = UseCaseTotals.BYTES + HeapBudget.bytesOf(name);
        if (!budget.reserve(bytes)) {
            // Another thread may just have taken the last room for this very name.
            known = byName.get(name);
            if (known != null) {
                return known;
            }
            lanes.losses.add(Losses.Cause.NAME_ROOM);
            return overflow;
        }
        UseCaseTotals created = new UseCaseTotals(lastId.incrementAndGet(), name, lanes);
        known = byName.putIfAbsent(name, created);
        if (known == null) {
            return created;
        }
        budget.release(bytes);
        return known;
    }

    void read(Gauges out) {
        List<UseCaseTotals> all = new ArrayList<>(byName.values());
        all.add(overflow);
        for (UseCaseTotals useCase : all) {
            read(out, useCase.name, List.of(useCase));
        }
        read(out, "", all);
        all.removeIf(useCase -> !useCase.overHttp);
        out.total("framework.http.requests", "", sum(all, useCase -> useCase.finished));
        out.total("framework.http.time", "", sum(all, useCase -> useCase.spentNanos));
    }

    private static void read(Gauges out, String part, List<UseCaseTotals> some) {
        out.total("application.arrivals", part, sum(some, useCase -> useCase.begun));
        out.total("application.throughput", part, sum(some, useCase -> useCase.finished));
        out.total("application.time", part, sum(some, useCase -> useCase.spentNanos));
    }

    private static double sum(List<UseCaseTotals> some, Function<UseCaseTotals, AtomicLong> total) {
        long sum = 0;
        for (UseCaseTotals useCase : some) {
            sum += total.apply(useCase).get();
        }
        return (double) sum;
    }

    void drainTo(Wire.Batch.Builder batch) {
        boolean makeRoom = lanes.lackedPages();
        batch.addUseCases(drain(outside, lanes.drainBackground(), makeRoom));
        batch.addUseCases(drain(overflow, new MethodCounters(), makeRoom));
        byName.values().forEach(useCase -> batch.addUseCases(drain(useCase, new MethodCounters(), makeRoom)));
    }

    private Wire.UseCase.Builder drain(UseCaseTotals useCase, MethodCounters calls, boolean makeRoom) {
        lanes.sharedCalls.drainTo(useCase.id, calls);
        return useCase.drain(calls, makeRoom);
    }
}
