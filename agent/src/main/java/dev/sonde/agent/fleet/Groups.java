package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** The groups by use case and cohort. */
final class Groups {
    /** A span's owner holds a group's id in its low bits. */
    static final int ID_BITS = Protocol.USE_CASE_BITS;

    private static final int MAX_GROUPS = 500;
    private static final int FIRST_ID = 2;

    final Group outside;
    final LongAdder overflows = new LongAdder();

    private final Group overflow;
    private final Map<String, Group> byName = new ConcurrentSkipListMap<>();
    private final AtomicInteger size = new AtomicInteger();
    private final AtomicInteger created = new AtomicInteger();
    private final String ownCohort;
    private final HeapBudget budget;

    Groups(String ownCohort, HeapBudget budget) {
        this.budget = budget;
        this.ownCohort = ownCohort;
        this.outside = new Group(0, "", ownCohort);
        this.overflow = new Group(1, "(other)", ownCohort);
    }

    Group of(String useCase, String cohort) {
        String key = key(useCase, cohort);
        Group known = byName.get(key);
        if (known != null) {
            return known;
        }
        if (size.get() >= MAX_GROUPS || useCase.isEmpty() || !budget.reserve(bytesOf(key))) {
            overflows.increment();
            return overflow;
        }
        Group group = new Group(
                FIRST_ID + Math.floorMod(created.getAndIncrement(), (1 << ID_BITS) - FIRST_ID), useCase, cohort);
        known = byName.putIfAbsent(key, group);
        if (known != null) {
            budget.release(bytesOf(key));
            return known;
        }
        size.incrementAndGet();
        return group;
    }

    private static long bytesOf(String key) {
        return Group.BYTES + 2 * HeapBudget.bytesOf(key);
    }

    private String key(String useCase, String cohort) {
        return cohort.equals(ownCohort) ? useCase : String.join("\n", useCase, cohort);
    }

    List<Group> all() {
        List<Group> all = new ArrayList<>(List.of(outside, overflow));
        all.addAll(byName.values());
        return all;
    }

    /**
     * Drops a group that had nothing to report, if room is short. Routes that a scanner has tried must not keep real
     * ones out.
     */
    void dropIfCrowded(Group idle) {
        String key = key(idle.useCase, idle.cohort);
        if ((size.get() > MAX_GROUPS / 2 || budget.isCrowded()) && byName.remove(key, idle)) {
            size.decrementAndGet();
            budget.release(bytesOf(key));
        }
    }
}
