package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The traced executions that the tool has not collected yet. */
final class Traces {
    /** An execution with its trace and queues, a sum of outcalls, and its message in a batch. */
    private static final int TRACE_BYTES = 1200;

    /** A client has its answer a little before the server's handler has returned. */
    private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final Queue<RunningExecution> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();
    private final AtomicLong lastId = new AtomicLong();
    private final CounterPool pool;
    private final Lanes lanes;

    Traces(Lanes lanes) {
        this.lanes = lanes;
        this.pool = new CounterPool(lanes);
    }

    @Nullable
    RunningExecution begin(String useCase, long request) {
        HeapBudget own = lanes.shares.traces.part(100);
        if (!own.reserve(TRACE_BYTES + HeapBudget.bytesOf(useCase))) {
            lanes.losses.add(Losses.Cause.EXECUTION);
            return null;
        }
        RunningExecution execution =
                RunningExecution.traced(lastId.incrementAndGet(), useCase, new ExecutionTrace(request, pool, own));
        waiting.add(execution);
        count.incrementAndGet();
        return execution;
    }

    void awaitSettled() {
        long deadline = System.nanoTime() + SETTLE_NANOS;
        for (RunningExecution execution : waiting) {
            while (execution.trace != null && !execution.trace.isSettled() && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(200_000);
            }
        }
    }

    void drainTo(Wire.Batch.Builder batch) throws IOException {
        for (int left = count.get(); left > 0; left--) {
            RunningExecution execution = waiting.poll();
            if (execution == null || execution.trace == null) {
                return;
            }
            count.decrementAndGet();
            Wire.Execution.Builder report = Wire.Execution.newBuilder()
                    .setId(execution.owner())
                    .setUseCase(execution.useCase())
                    .setStartNanos(execution.startNanos);
            if (!execution.trace.isSettled()) {
                lanes.all().forEach(lane -> lane.addOpenCost(execution, report));
            }
            execution.trace.writeTo(report, System.nanoTime());
            if (report.getCountsLost()) {
                lanes.losses.add(Losses.Cause.EXECUTION_COUNTS);
            }
            batch.addExecutions(report);
        }
    }
}
