package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements and outbound calls of an execution that {@link Examinations} drew. Its threads add to it side by side. */
final class ExaminedExecution {
    /** With its {@link ParameterHashes} at their largest. */
    static final int BYTES = 4000;

    private final Examinations examinations;
    private final ParameterHashes parameters = new ParameterHashes();
    private final Map<Callee, RepeatedCalls> byCallee = new HashMap<>();
    private long owner;
    private boolean ended;

    ExaminedExecution(Examinations examinations) {
        this.examinations = examinations;
    }

    synchronized void note(Hook hook, Object statement, @Nullable Object detail, int number) {
        if (hook == Hook.BIND) {
            parameters.bind(statement, detail, number);
        } else if (hook == Hook.BATCH) {
            parameters.addToBatch(statement);
        } else if (hook == Hook.DISCARD) {
            parameters.close(statement);
        } else if (detail instanceof String sql) {
            parameters.prepare(statement, sql);
        }
    }

    synchronized long parametersOf(Object statement, @Nullable String sql) {
        return parameters.execute(statement, sql);
    }

    /** Counts a call, and returns whether {@link #cameFrom} should be told its line. */
    synchronized boolean add(Callee callee, long hash) {
        if (ended) {
            return false;
        }
        RepeatedCalls calls = byCallee.get(callee);
        if (calls == null) {
            if (!examinations.room.reserve(RepeatedCalls.BYTES)) {
                return false;
            }
            calls = new RepeatedCalls(callee);
            byCallee.put(callee, calls);
        }
        return hash != ParameterHashes.BATCH && calls.add(hash);
    }

    synchronized void cameFrom(Callee callee, @Nullable StackTraceElement line) {
        RepeatedCalls calls = byCallee.get(callee);
        if (calls != null) {
            calls.cameFrom(line);
        }
    }

    synchronized void end(long finalOwner) {
        if (!ended) {
            ended = true;
            owner = finalOwner;
            examinations.ended.add(this);
        }
    }

    /** Returns the bytes that it held. */
    synchronized int drainTo(Wire.Batch.Builder batch) {
        int bytes = BYTES + RepeatedCalls.BYTES * byCallee.size();
        byCallee.values().forEach(calls -> batch.addExamined(calls.message(owner)));
        byCallee.clear();
        return bytes;
    }
}
