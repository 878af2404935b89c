package dev.sonde.agent.track;

import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Draws the executions that are examined for repeated statements and calls, and holds them until the next batch. */
final class Examinations {
    /** So many executions of a use case are examined in each batch, and then ever fewer. */
    private static final int FIRST = 4;

    final Allowance room;
    final Queue<ExaminedExecution> ended = new ConcurrentLinkedQueue<>();
    private final Map<String, AtomicLong> seenByUseCase = new ConcurrentHashMap<>();

    Examinations(HeapBudget budget) {
        this.room = new Allowance(budget);
    }

    void preloadClasses() {
        ExaminedExecution rehearsed = new ExaminedExecution(this);
        rehearsed.note(Hook.BIND, this, this, 0);
        rehearsed.add(new Callee(false, ""), rehearsed.parametersOf(this, null));
    }

    /** Null unless the execution is examined. That is drawn when it first touches a statement or makes a call. */
    @Nullable
    ExaminedExecution of(@Nullable RunningExecution execution) {
        if (execution == null) {
            return null;
        }
        if (execution.isFirstToDraw()) {
            draw(execution);
        }
        return execution.examined;
    }

    private void draw(RunningExecution execution) {
        AtomicLong seen = seenByUseCase.get(execution.useCase());
        if (seen == null) {
            seen = new AtomicLong();
            seenByUseCase.put(execution.useCase(), seen);
        }
        if (CallerLines.draw(1 + seen.getAndIncrement() / FIRST) > 0 && room.reserve(ExaminedExecution.BYTES)) {
            execution.examined = new ExaminedExecution(this);
        }
        if (execution.hasReturned()) {
            execution.endExamination();
        }
    }

    /** For the draining thread. */
    void drainTo(Wire.Batch.Builder batch) {
        seenByUseCase.clear();
        for (Iterator<ExaminedExecution> all = ended.iterator(); all.hasNext(); ) {
            if (all.next().drainTo(batch)) {
                all.remove();
            }
        }
        room.trim();
    }
}
