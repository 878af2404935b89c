package dev.sonde.agent.track;

import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.track.CallerLines.Line;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The sums of outcalls, by owner and callee, until the draining thread takes them. */
final class OutcallSums {
    /** A sum with its key, its line, and its message in a batch. */
    private static final int SUM_BYTES = 456;

    /** It is no record, since a record's equals and hashCode are method handles, which the host would have to build. */
    private static final class Key {
        final long owner;
        final Callee callee;

        Key(long owner, Callee callee) {
            this.owner = owner;
            this.callee = callee;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.owner == owner && key.callee == callee;
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(owner) + callee.hashCode();
        }
    }

    /** The room for what a fleet's executions hold back. */
    final Allowance held;

    private final Map<Key, OutcallSum> sums = new ConcurrentHashMap<>();
    private final Losses losses;
    private final HeapBudget budget;
    private final Callees callees;

    OutcallSums(Losses losses, BudgetShares shares, Callees callees) {
        this.losses = losses;
        this.budget = shares.outcallSums;
        this.held = new Allowance(shares.heldOutcalls);
        this.callees = callees;
    }

    static long ownerOf(@Nullable RunningExecution execution) {
        if (execution == null) {
            return 0;
        }
        return execution.trace != null ? execution.owner() : Protocol.useCaseOf(execution.owner());
    }

    /** Where the execution's next call of the callee counts. Null if nothing may be collected of it. */
    @Nullable
    OutcallSum of(@Nullable RunningExecution execution, Callee callee) {
        if (execution != null && execution.heldOutcalls != null) {
            if (execution.isWithheld()) {
                return null;
            }
            OutcallSum own = execution.heldOutcalls.of(callee, this);
            if (own != null) {
                return own;
            }
        }
        return of(ownerOf(execution), callee);
    }

    OutcallSum of(long owner, Callee callee) {
        OutcallSum last = callee.lastSum;
        if (last != null && last.owner == owner && !last.isClosed()) {
            return last;
        }
        OutcallSum sum = lookUp(owner, callee);
        if (sum.callee == callee) {
            callee.lastSum = sum;
        }
        return sum;
    }

    private OutcallSum lookUp(long owner, Callee callee) {
        Key key = new Key(owner, callee);
        OutcallSum known = sums.get(key);
        if (known != null && !known.isClosed()) {
            return known;
        }
        if (known != null) {
            remove(key, known);
        }
        if (!isOther(callee) && !budget.reserve(SUM_BYTES)) {
            return of(owner, callees.other(callee.http));
        }
        OutcallSum created = new OutcallSum(owner, callee);
        known = sums.putIfAbsent(key, created);
        if (known != null && !isOther(callee)) {
            budget.release(SUM_BYTES);
        }
        return known == null ? created : known;
    }

    private void remove(Key key, OutcallSum closed) {
        if (sums.remove(key, closed) && !isOther(key.callee)) {
            budget.release(SUM_BYTES);
        }
    }

    /** Adds a call to the sum that it got when it began, or to the one that has taken its place since. */
    void add(@Nullable RunningExecution execution, OutcallSum sum, long nanos, @Nullable Line line) {
        if ((execution == null || !execution.isWithheld()) && !sum.add(1, nanos, line)) {
            add(ownerOf(execution), sum.callee, 1, nanos, line);
        }
    }

    void add(long owner, Callee callee, long calls, long nanos, @Nullable Line line) {
        boolean added;
        do {
            added = of(owner, callee).add(calls, nanos, line);
        } while (!added);
    }

    /** Each owner has reserved room for its sums under the name (other), so that its totals stay right. */
    private boolean isOther(Callee callee) {
        return callee == callees.other(callee.http);
    }

    /** A sum goes after a batch without a call. */
    List<Wire.Outcall> drain(LongPredicate owners) {
        held.trim();
        List<Wire.Outcall> drained = new ArrayList<>();
        sums.forEach((key, sum) -> {
            if (!owners.test(key.owner)) {
                return;
            }
            if (sum.closeIfEmpty()) {
                remove(key, sum);
                key.callee.lastSum = null;
                return;
            }
            key.callee.inUse = true;
            Wire.Outcall outcall = sum.take(!isOther(key.callee));
            losses.add(Losses.Cause.CALLEE, isOther(key.callee) ? outcall.getCalls() : 0);
            drained.add(outcall);
        });
        return drained;
    }
}
