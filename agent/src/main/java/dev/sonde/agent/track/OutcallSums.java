package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The count, time and calling lines of outcalls, by owner and callee, until the draining thread takes them. */
final class OutcallSums {
    /** In place of the time of a call whose end was not seen. */
    static final long UNTIMED = -1;

    /** A sum with its key, its map of lines, and its message in a batch. */
    private static final int SUM_BYTES = 456;

    private static final int SITE_BYTES = 110;

    /** Timing a call costs about 0.2% of this. */
    private static final long BRIEF_NANOS = 100_000;

    /** A fleet times so many brief calls of a sum, and then ever fewer. Their number's standard error is 1.1% at most. */
    private static final int FIRST_TIMINGS = 4096;

    private record Key(long owner, Callee callee) {}

    private static final class Sum {
        final AtomicLong calls = new AtomicLong();
        final AtomicLong slowCalls = new AtomicLong();
        final AtomicLong nanos = new AtomicLong();
        final Map<StackTraceElement, Long> sites = new ConcurrentHashMap<>(2);

        /** A call of this batch has no time, so the others' would be too little. */
        final AtomicBoolean untimed = new AtomicBoolean();
    }

    private final Map<Key, Sum> sums = new ConcurrentHashMap<>();
    private final Losses losses;
    private final HeapBudget budget;
    private final Callees callees;

    OutcallSums(Losses losses, HeapBudget budget, Callees callees) {
        this.losses = losses;
        this.budget = budget;
        this.callees = callees;
    }

    boolean has(long owner, Callee callee) {
        return sums.containsKey(new Key(owner, callee));
    }

    /**
     * The number of calls that the next one stands for if it is timed, or 0 if it is not. This is drawn before the
     * call, so it cannot depend on the call's cost.
     */
    long drawTiming(long owner, Callee callee) {
        Sum sum = sums.get(new Key(owner, callee));
        long brief = sum == null ? 0 : sum.calls.get() - sum.slowCalls.get();
        return brief < FIRST_TIMINGS ? 1 : Callee.draw(1 + brief / FIRST_TIMINGS);
    }

    /** The site, if it was looked up, stands for {@code weight} calls. */
    void add(long owner, Callee callee, long calls, long nanosEach, @Nullable StackTraceElement site, long weight) {
        Key key = new Key(owner, callee);
        Sum sum = sums.get(key);
        if (sum == null) {
            if (!isOther(callee) && !budget.reserve(SUM_BYTES)) {
                add(owner, callees.other(callee.http), calls, nanosEach, null, 0);
                return;
            }
            sum = begin(key);
        }
        if (isOther(callee)) {
            losses.add(Losses.Cause.CALLEE, calls);
        } else if (site != null && sum.sites.computeIfPresent(site, (line, before) -> before + weight) == null) {
            addSite(sum, site, weight);
        }
        if (nanosEach >= BRIEF_NANOS) {
            sum.slowCalls.addAndGet(calls);
        }
        if (nanosEach == UNTIMED) {
            sum.untimed.set(true);
        } else {
            sum.nanos.addAndGet(calls * Math.max(1, nanosEach));
        }
        sum.calls.addAndGet(calls);
    }

    /** Each owner has reserved room for its sums under the name (other), so that its totals stay right. */
    private boolean isOther(Callee callee) {
        return callee == callees.other(callee.http);
    }

    private Sum begin(Key key) {
        Sum created = new Sum();
        Sum known = sums.putIfAbsent(key, created);
        if (known != null && !isOther(key.callee)) {
            budget.release(SUM_BYTES);
        }
        return known == null ? created : known;
    }

    private void addSite(Sum sum, StackTraceElement site, long weight) {
        if (budget.reserve(SITE_BYTES) && sum.sites.putIfAbsent(site, weight) != null) {
            budget.release(SITE_BYTES);
        }
    }

    /** A sum goes only after a whole batch without a call, so that no thread is still adding to it. */
    List<Wire.Outcall> drain(LongPredicate owners) {
        List<Wire.Outcall> drained = new ArrayList<>();
        sums.forEach((key, sum) -> {
            if (owners.test(key.owner)) {
                if (sum.calls.get() == 0) {
                    sums.remove(key);
                    budget.release(isOther(key.callee) ? 0 : SUM_BYTES + (long) SITE_BYTES * sum.sites.size());
                }
                if (sum.calls.get() > 0) {
                    drained.add(take(key, sum));
                }
            }
        });
        return drained;
    }

    private Wire.Outcall take(Key key, Sum sum) {
        sum.slowCalls.set(0);
        Wire.Outcall.Builder outcall = Wire.Outcall.newBuilder()
                .setOwner(key.owner)
                .setHttp(key.callee.http)
                .setText(key.callee.text)
                .setCalls(sum.calls.getAndSet(0))
                .setNanos(sum.nanos.getAndSet(0));
        if (sum.untimed.getAndSet(false)) {
            outcall.clearNanos();
        }
        StackTraceElement site = sum.sites.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(isOther(key.callee) ? null : key.callee.lastSite);
        // The weights are reduced and not cleared, so that a batch without a stack walk can still name the line.
        sum.sites.replaceAll((line, weight) -> weight / 2);
        if (site != null) {
            outcall.setSite(StackMessages.line(site)).setSourceFile(Objects.requireNonNullElse(site.getFileName(), ""));
        }
        return outcall.build();
    }
}
