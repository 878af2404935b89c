package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The lanes of all platform threads that have met a probe. Virtual threads use their carrier's. */
final class Lanes {
    /** What the probes of a plan count on their pages. */
    enum Counts {
        /** Only calls, so a method needs no page once its call is counted. */
        CALLS,
        /** The ways through each method, in the place of calls. */
        FLOW,
        /** Calls and branches, for each execution or window. */
        TRACES
    }

    /** Ends a hook on a thread that there is no room for. */
    static final class NoRoom extends RuntimeException {
        private static final long serialVersionUID = 1;

        private NoRoom() {
            super(null, null, false, false);
        }
    }

    final Losses losses;
    final BudgetShares shares;
    final Counts counts;
    final SharedCalls sharedCalls;
    final HotMethods hotMethods;

    /** A skip list, because a hash map would take locks. */
    private final Map<Long, ThreadLane> byThread = new ConcurrentSkipListMap<>();

    private final @Nullable ThreadMeter meter;
    private final NoRoom noRoom = new NoRoom();
    /** A server's start-up runs through thousands of classes, and must leave room for its requests. */
    private final HeapBudget windowBudget;

    /** For the background of a server whose requests are recognised, which no window will read. */
    private final HeapBudget unreadBudget;

    private volatile HeapBudget backgroundBudget;
    private final AtomicBoolean pageLacked = new AtomicBoolean();
    private final AtomicBoolean backgroundLost = new AtomicBoolean();

    /**
     * The undrained background counts of the threads that have ended. Only the draining thread uses this field and
     * those below it.
     */
    private MethodCounters retired = new MethodCounters();

    /** Background counters that were replaced. They are read until a whole batch has passed without a call on them. */
    private final List<Counters> replaced = new ArrayList<>();

    private boolean lackedPages;
    private long unsentBytes;

    Lanes(Losses losses, BudgetShares shares, Counts counts, @Nullable ThreadMeter meter) {
        this.losses = losses;
        this.shares = shares;
        this.counts = counts;
        this.meter = meter;
        this.sharedCalls = new SharedCalls(shares.sharedCalls);
        this.hotMethods = new HotMethods(shares.counters);
        this.windowBudget = shares.counters.part(60);
        this.unreadBudget = shares.counters.part(20);
        this.backgroundBudget = counts == Counts.TRACES ? windowBudget : shares.counters;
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
            lane = add(carrier);
        }
        Probes.cache(lane);
        return lane;
    }

    private ThreadLane add(Thread carrier) {
        if (!shares.lanes.reserve(ThreadLane.BYTES)) {
            throw noRoom;
        }
        try {
            ThreadLane lane = new ThreadLane(this, carrier);
            byThread.put(lane.id, lane);
            return lane;
        } catch (VirtualMachineError e) {
            shares.lanes.release(ThreadLane.BYTES);
            throw e;
        }
    }

    Collection<ThreadLane> all() {
        return byThread.values();
    }

    Counters newBackground() {
        return Counters.background(backgroundBudget, hotMethods, counts == Counts.TRACES);
    }

    /** Asks the draining thread to make room for pages. */
    void lackPage() {
        if (!pageLacked.get()) {
            pageLacked.set(true);
        }
    }

    /** Whether a thread was refused a page in the batch that is being drained. */
    boolean lackedPages() {
        return lackedPages;
    }

    /** Notes that a call of the segment, or with null of the background, went uncounted. */
    void loseCounts(@Nullable ExecutionSegment segment) {
        if (counts != Counts.TRACES) {
            losses.add(Losses.Cause.COUNTS);
        } else if (segment != null && segment.execution.trace != null) {
            segment.execution.trace.loseCounts();
        } else if (!backgroundLost.get()) {
            backgroundLost.set(true);
        }
    }

    /** Whether background work went uncounted since the last call. That matters only to a window. */
    boolean takeBackgroundLost() {
        return backgroundLost.getAndSet(false);
    }

    /** Gives background work its room again, since a window is about to read it. */
    void expectWindows() {
        if (backgroundBudget == unreadBudget) {
            backgroundBudget = windowBudget;
            all().forEach(ThreadLane::renewBackground);
            backgroundLost.set(true);
        }
    }

    /** Drains every lane's spans, and lets go of the lanes whose thread has ended. */
    void drainTo(Wire.Batch.Builder batch) throws IOException {
        // Where only calls are counted, making room loses nothing, so it is worth it for speed alone.
        boolean lackedSlots = hotMethods.takeLackedRoom() && counts == Counts.CALLS;
        lackedPages = pageLacked.getAndSet(false) || lackedSlots;
        replaced.removeIf(counters -> !counters.drainCallsTo(retired));
        // A running method keeps its page of flow counters, so those are never replaced.
        boolean renew = lackedPages && counts != Counts.FLOW;
        if (batch.getExecutionsCount() > 0 && backgroundBudget.usedBytes() > unreadBudget.limitBytes()) {
            backgroundBudget = unreadBudget;
            renew = true;
        }
        for (ThreadLane lane : all()) {
            boolean ended = lane.hasEnded();
            unsentBytes += lane.drainSpans(batch);
            if (ended) {
                drain(lane.background, retired);
                lane.retire();
                byThread.remove(lane.id);
                Probes.forget(lane);
                shares.lanes.release(ThreadLane.BYTES);
            } else if (renew && counts == Counts.CALLS) {
                replaced.add(lane.renewBackground());
            } else if (renew) {
                lane.renewBackground();
                backgroundLost.set(true);
            }
        }
        replaced.forEach(counters -> counters.drainCallsTo(retired));
        if (counts == Counts.TRACES && retired.bytes() > windowBudget.limitBytes() / 8) {
            // Only a window would drain it, and none comes once the server's requests are recognised.
            retired = new MethodCounters();
            backgroundLost.set(true);
        }
    }

    /** Gives the budget back the blocks of the last batch's spans, and returns their bytes. */
    long releaseSent() {
        long bytes = unsentBytes;
        shares.passing.release(bytes);
        unsentBytes = 0;
        return bytes;
    }

    /** What all threads counted outside executions since the last call. */
    MethodCounters drainBackground() {
        return drainBackground(Set.of());
    }

    /** The same, but what the given threads counted is dropped. */
    MethodCounters drainBackground(Set<Long> ignoredThreads) {
        MethodCounters total = retired;
        retired = new MethodCounters();
        for (ThreadLane lane : all()) {
            drain(lane.background, ignoredThreads.contains(lane.id) ? new MethodCounters() : total);
        }
        return total;
    }

    private void drain(Counters counters, MethodCounters sums) {
        if (counts == Counts.TRACES) {
            counters.drainTo(sums);
        } else {
            counters.drainCallsTo(sums);
        }
    }
}
