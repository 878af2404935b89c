package dev.sonde.agent.track;

import dev.sonde.agent.track.CallerLines.Line;
import dev.sonde.wire.Wire;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** The count, time and calling line of one owner's calls of one callee. Any thread adds to it, and one takes from it. */
final class OutcallSum {
    /** In place of the time of a call whose end was not seen. */
    static final long UNTIMED = -1;

    /** A stack walk costs far more than a count, so after so many calls they become ever rarer. */
    private static final int FIRST_WALKS = 16;

    /** The same where walks only look out for a second line. Each traced request has a sum of its own, and so begins anew. */
    private static final int CHECKING_WALKS = 2;

    /** The count of a sum that takes no more calls. Those that still try cannot bring it up to zero. */
    private static final long CLOSED = Long.MIN_VALUE / 2;

    private static final AtomicLongFieldUpdater<OutcallSum> CALLS =
            AtomicLongFieldUpdater.newUpdater(OutcallSum.class, "calls");
    private static final AtomicLongFieldUpdater<OutcallSum> NANOS =
            AtomicLongFieldUpdater.newUpdater(OutcallSum.class, "nanos");

    final long owner;
    final Callee callee;

    private volatile long calls;
    private volatile long nanos;

    /** A call of this batch has no time, so the others' would be too little. */
    private volatile boolean untimed;

    /** The leading line, with its lead over all others. */
    private volatile @Nullable Line leader;

    /** The calls of earlier batches, or of the sum that this one will be added to. */
    private volatile long earlierCalls;

    OutcallSum(long owner, Callee callee) {
        this.owner = owner;
        this.callee = callee;
    }

    /** An empty sum of one execution's own, which looks lines up as often as this one would. */
    OutcallSum branch(Callee of) {
        OutcallSum branch = new OutcallSum(owner, of);
        branch.earlierCalls = earlierCalls + Math.max(0, calls);
        return branch;
    }

    boolean isClosed() {
        return calls < 0;
    }

    /** 0 if the next call's line need not be looked up, and else the number of calls that the look-up stands for. */
    long drawWalk() {
        return CallerLines.draw(
                1 + (earlierCalls + Math.max(0, calls)) / (callee.hasOneSite() ? CHECKING_WALKS : FIRST_WALKS));
    }

    /** False if it is closed, and the calls must go to its successor. */
    boolean add(long moreCalls, long moreNanos, @Nullable Line line) {
        // The count comes last, so that no batch has a call without its time.
        if (moreNanos > 0) {
            NANOS.addAndGet(this, moreNanos);
        } else if (moreNanos == UNTIMED) {
            untimed = true;
        }
        if (line != null) {
            vote(line);
        }
        return CALLS.getAndAdd(this, moreCalls) >= 0;
    }

    /** Boyer and Moore's vote: a line that makes most of the calls ends up in the lead. A race loses one vote. */
    private void vote(Line line) {
        Line last = leader;
        if (last == null || last.site().equals(line.site())) {
            leader = new Line(line.site(), line.weight() + (last == null ? 0 : last.weight()));
        } else {
            long lead = last.weight() - line.weight();
            leader = new Line(lead < 0 ? line.site() : last.site(), Math.abs(lead));
        }
    }

    /** Closes it, and adds all that it has to the sum of that owner. */
    void moveTo(OutcallSums sums, long finalOwner) {
        long count = CALLS.getAndSet(this, CLOSED);
        if (count > 0) {
            sums.add(finalOwner, callee, count, untimed ? UNTIMED : nanos, leader);
        }
    }

    boolean closeIfEmpty() {
        return CALLS.compareAndSet(this, 0, CLOSED);
    }

    /** What was added since the last call. The lead stays, so that a batch without a stack walk still has the line. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread takes.
    Wire.Outcall take(boolean withLine) {
        long count = CALLS.getAndSet(this, 0);
        earlierCalls += count;
        Wire.Outcall.Builder outcall = Wire.Outcall.newBuilder()
                .setOwner(owner)
                .setHttp(callee.http)
                .setText(callee.text)
                .setCalls(count)
                .setNanos(Math.max(1, NANOS.getAndSet(this, 0)));
        if (untimed) {
            untimed = false;
            outcall.clearNanos();
        }
        Line line = leader;
        StackTraceElement site = line == null ? callee.lastSite : line.site();
        if (withLine && site != null) {
            outcall.setSite(StackMessages.line(site)).setSourceFile(Objects.requireNonNullElse(site.getFileName(), ""));
        }
        return outcall.build();
    }
}
