package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** The totals of all executions of one name: how long they took, and what they called. */
final class UseCase implements Lender {
    private static final long LONGEST_NANOS = TimeUnit.DAYS.toNanos(1);

    final long id;
    final String name;

    /** Running totals, which the meter reads more often than the histogram. */
    final LongAdder begun = new LongAdder();

    final LongAdder finished = new LongAdder();
    final LongAdder spentNanos = new LongAdder();
    final LongAdder queuedNanos = new LongAdder();
    final Keepers keepers = new Keepers();

    volatile boolean overHttp;

    /** With a fixed range, recording takes no lock. */
    private final Recorder latencies = new Recorder(LONGEST_NANOS, 2);

    /** As many as have ever been in use at once. They only rise; the collector reports the difference. */
    private final Queue<Counters> all = new ConcurrentLinkedQueue<>();

    private final Deque<Counters> spare = new ConcurrentLinkedDeque<>();
    private @Nullable Histogram recycled;
    private Tally reported = new Tally();

    UseCase(long id, String name) {
        this.id = id;
        this.name = name;
    }

    void ended(long latencyNanos) {
        latencies.recordValue(Math.max(0, Math.min(latencyNanos, LONGEST_NANOS)));
        spentNanos.add(latencyNanos);
        finished.increment();
    }

    @Override
    public Counters borrow() {
        Counters counters = spare.pollFirst();
        if (counters == null) {
            counters = Counters.lasting();
            all.add(counters);
        }
        return counters;
    }

    @Override
    public void handOn(Counters counters) {
        spare.addFirst(counters);
    }

    /** What happened since the last call. {@code more} holds running totals that were counted elsewhere. */
    Wire.UseCase.Builder drain(Tally more) {
        Wire.UseCase.Builder report = Wire.UseCase.newBuilder().setOwner(id).setName(name);
        recycled = latencies.getIntervalHistogram(recycled);
        keepers.drainTo(report.setQueuedNanos(queuedNanos.sumThenReset()), recycled.getTotalCount());
        for (HistogramIterationValue bucket : recycled.recordedValues()) {
            report.addLatencyNanos(recycled.medianEquivalentValue(bucket.getValueIteratedTo()))
                    .addExecutions(bucket.getCountAtValueIteratedTo());
        }
        all.forEach(counters -> counters.addTo(more));
        Tally change = new Tally();
        change.add(more, 1);
        change.add(reported, -1);
        reported = more;
        Wire.Execution.Builder counts = Wire.Execution.newBuilder();
        change.writeTo(counts);
        return report.addAllMethods(counts.getMethodsList()).addAllCalls(counts.getCallsList());
    }
}
