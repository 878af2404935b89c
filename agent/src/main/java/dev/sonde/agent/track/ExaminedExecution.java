package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The statements and outbound calls of an execution that {@link Examinations} drew. A probe must not wait, so if two of its
 * threads come at the same moment, the examination is given up.
 */
final class ExaminedExecution {
    /** With its {@link ParameterHashes} at their largest. */
    static final int BYTES = 4000;

    private final Examinations examinations;
    private final ParameterHashes parameters = new ParameterHashes();
    private final Map<Callee, RepeatedCalls> byCallee = new HashMap<>();
    private final AtomicBoolean inUse = new AtomicBoolean();
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile boolean givenUp;
    private long owner;

    ExaminedExecution(Examinations examinations) {
        this.examinations = examinations;
    }

    private boolean acquire() {
        if (ended.get() || givenUp) {
            return false;
        }
        boolean acquired = inUse.compareAndSet(false, true);
        if (!acquired) {
            givenUp = true;
        }
        return acquired;
    }

    void note(Hook hook, Object statement, @Nullable Object detail, int number) {
        if (!acquire()) {
            return;
        }
        try {
            if (hook == Hook.BIND) {
                parameters.bind(statement, detail, number);
            } else if (hook == Hook.BATCH) {
                parameters.addToBatch(statement);
            } else if (hook == Hook.DISCARD) {
                parameters.close(statement);
            } else if (detail instanceof String sql) {
                parameters.prepare(statement, sql);
            }
        } finally {
            inUse.set(false);
        }
    }

    long parametersOf(Object statement, @Nullable String sql) {
        if (!acquire()) {
            return ParameterHashes.UNKNOWN;
        }
        try {
            return parameters.execute(statement, sql);
        } finally {
            inUse.set(false);
        }
    }

    /** Counts a call, and returns whether {@link #cameFrom} should be told its line. */
    boolean add(Callee callee, long hash) {
        if (!acquire()) {
            return false;
        }
        try {
            RepeatedCalls calls = byCallee.get(callee);
            if (calls == null && examinations.room.reserve(RepeatedCalls.BYTES)) {
                calls = new RepeatedCalls(callee);
                byCallee.put(callee, calls);
            }
            return calls != null && hash != ParameterHashes.BATCH && calls.add(hash);
        } finally {
            inUse.set(false);
        }
    }

    void cameFrom(Callee callee, @Nullable StackTraceElement line) {
        if (!acquire()) {
            return;
        }
        try {
            RepeatedCalls calls = byCallee.get(callee);
            if (calls != null) {
                calls.cameFrom(line);
            }
        } finally {
            inUse.set(false);
        }
    }

    void end(long finalOwner) {
        if (ended.compareAndSet(false, true)) {
            owner = finalOwner;
            examinations.ended.add(this);
        }
    }

    /** Gives its room back, and stays in use for good. False if a thread that is late is at it just now. */
    boolean drainTo(Wire.Batch.Builder batch) {
        if (!inUse.compareAndSet(false, true)) {
            return false;
        }
        if (!givenUp) {
            byCallee.values().forEach(calls -> batch.addExamined(calls.message(owner)));
        }
        examinations.room.release(BYTES + RepeatedCalls.BYTES * byCallee.size());
        byCallee.clear();
        return true;
    }
}
