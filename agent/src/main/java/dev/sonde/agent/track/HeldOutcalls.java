package dev.sonde.agent.track;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The outcalls that an execution of a fleet holds back until its name, consent and cohort are final. */
final class HeldOutcalls {
    /** Further calls count at once, so that a long job shows in the uploads while it runs. */
    private static final int MAX_CALLS = 1000;

    /** A sum with its line and its place in the map. */
    private static final int SUM_BYTES = 200;

    private final RunningExecution execution;
    private final Map<Callee, OutcallSum> byCallee = new ConcurrentHashMap<>();

    /** Where they go in the end. Null until there is one. */
    private volatile @Nullable OutcallSums sums;

    /** Threads may race on it. */
    private int calls;

    HeldOutcalls(RunningExecution execution) {
        this.execution = execution;
    }

    /** The sum that holds the next call back, or null if that is to count at once. */
    @Nullable
    OutcallSum of(Callee callee, OutcallSums shared) {
        if (calls >= MAX_CALLS) {
            return null;
        }
        calls++;
        OutcallSum known = byCallee.get(callee);
        return known == null ? begin(callee, shared) : known;
    }

    private @Nullable OutcallSum begin(Callee callee, OutcallSums shared) {
        if (execution.hasReturned() || !shared.held.reserve(SUM_BYTES)) {
            return null;
        }
        sums = shared;
        OutcallSum created = shared.of(OutcallSums.ownerOf(execution), callee).branch(callee);
        OutcallSum known = byCallee.putIfAbsent(callee, created);
        if (known != null) {
            shared.held.release(SUM_BYTES);
        }
        if (execution.hasReturned()) {
            release();
        }
        return known == null ? created : known;
    }

    /** Call it once the execution has returned. */
    void release() {
        OutcallSums shared = sums;
        if (shared == null) {
            return;
        }
        for (Callee callee : byCallee.keySet().toArray(new Callee[0])) {
            OutcallSum sum = byCallee.remove(callee);
            if (sum != null) {
                shared.held.release(SUM_BYTES);
                if (!execution.isWithheld()) {
                    sum.moveTo(shared, OutcallSums.ownerOf(execution));
                }
            }
        }
    }
}
