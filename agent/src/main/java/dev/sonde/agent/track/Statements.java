package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.track.CallerLines.Line;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Knows the text of each statement, counts each execution of one, and times all but most of the very brief. */
final class Statements implements HookHandler {
    /**
     * A statement while it runs. It is a new object each time, since keeping these references on the thread's lane would
     * cost more, in the garbage collector's write barriers.
     */
    final class Running {
        private final int[] nesting;
        private final @Nullable RunningExecution execution;
        private final OutcallSum sum;

        /** Null if all calls of its sum are timed. */
        private final @Nullable Stretch stretch;

        /** How many calls its time stands for. */
        final int weight;

        private final long startNanos;

        private Running(
                int[] nesting, @Nullable RunningExecution execution, OutcallSum sum, @Nullable Stretch stretch) {
            this.nesting = nesting;
            this.execution = execution;
            this.sum = sum;
            this.stretch = stretch;
            this.weight = stretch == null ? 1 : Stretch.drawWeight();
            this.startNanos = weight == 0 ? 0 : System.nanoTime();
        }

        void stop() {
            boolean namedWithin = nesting[0] == OutcallNesting.NAMED_WITHIN;
            nesting[0] = OutcallNesting.OUTSIDE;
            long nanos = stretch == null ? System.nanoTime() - startNanos : stretch.nanosOf(startNanos, weight);
            if (jdbc != null && stretch == null) {
                jdbc.closed(startNanos + nanos);
            } else if (jdbc != null && nanos > 0) {
                jdbc.addEstimate(nanos);
            }
            OutcallSum own = namedWithin ? sums.of(execution, takeInnerCallee()) : sum;
            if (own != null) {
                Line line = weight == 0 ? null : lines.draw(own, weight);
                sums.add(execution, own, nanos, line);
            }
        }
    }

    private final Lanes lanes;
    private final HandOverTracker handOvers;
    private final Callees callees;
    private final OutcallSums sums;
    private final CallerLines lines;
    private final OutcallNesting nesting;
    private final WeakTable texts;
    private final WeakTable batches;
    private final @Nullable FleetAccounting fleet;

    /** The metric of the time in all statements, if the plan has it. */
    private final @Nullable Stopwatch jdbc;

    private final AtomicReference<Stretch> stretch = new AtomicReference<>(new Stretch());

    /** Set only until the statement that it names has ended. */
    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find a callee of the last one.
    private final ThreadLocal<Callee> innerCallee = new ThreadLocal<>();

    Statements(Outcalls outcalls, Lanes lanes, @Nullable FleetAccounting fleet, @Nullable Stopwatch jdbc) {
        this.lanes = lanes;
        this.handOvers = outcalls.handOvers;
        this.callees = outcalls.callees;
        this.sums = outcalls.sums;
        this.lines = outcalls.lines;
        this.nesting = outcalls.nesting;
        this.texts = outcalls.noted;
        this.batches = new WeakTable(lanes.shares.prepared.part(10));
        this.fleet = fleet;
        this.jdbc = jdbc;
    }

    void preloadClasses() {
        enter(Hook.PREPARE, this, "SELECT 'a' FROM b WHERE c IN (1, 2)", 0);
        enter(Hook.BATCH, this, "SELECT 1", 0);
        OutcallSum sum = sums.of(0, calleeOf(this, null));
        enter(Hook.DISCARD, this, null, 0);
        new OutcallNesting.Scope(new int[1]).end();
        new Running(new int[1], handOvers.execution(), sum, null).stop();
        new Running(new int[1], null, sum, stretch.get()).stop();
        sums.of(handOvers.execution(), callees.unknown);
    }

    /** Notes texts. A statement's execution has a probe of its own, which calls {@link #execute}. */
    @Override
    public @Nullable Object enter(Hook hook, Object statement, @Nullable Object detail, int number) {
        if (hook == Hook.DISCARD) {
            batches.remove(statement);
            texts.remove(statement);
        } else if (hook == Hook.PREPARE && detail instanceof String sql) {
            texts.put(statement, callees.ofSql(sql));
        } else if (detail instanceof String sql) {
            Callee earlier = batches.get(statement);
            Callee callee = callees.ofSql(sql);
            batches.put(statement, earlier == null || earlier == callee ? callee : callees.unlike);
        }
        return null;
    }

    /** The SQL is null if the statement was given it earlier. */
    @Nullable
    Running execute(Object statement, @Nullable String sql) {
        ThreadLane lane = lanes.current();
        int[] state = nesting.stateOn(lane);
        if (state[0] != OutcallNesting.OUTSIDE) {
            if (state[0] == OutcallNesting.UNNAMED) {
                nameOuter(state, calleeOf(statement, sql));
            }
            return null;
        }
        Callee callee = calleeOf(statement, sql);
        ExecutionSegment segment = handOvers.liveOn(lane);
        RunningExecution execution = segment == null ? null : segment.execution;
        OutcallSum sum = sums.of(execution, callee);
        if (sum == null) {
            return null;
        }
        // An unknown statement may turn out to be a slow one.
        boolean unnamed = callee == callees.unknown;
        boolean sampled = !unnamed
                && sum.isBrief()
                && (fleet == null || !fleet.wantsInFull(execution == null ? null : execution.accounted));
        Running running = new Running(state, execution, sum, sampled ? stretch.get() : null);
        if (jdbc != null) {
            jdbc.count();
            if (!sampled) {
                jdbc.opened(running.startNanos);
            }
        }
        state[0] = unnamed ? OutcallNesting.UNNAMED : OutcallNesting.INSIDE;
        return running;
    }

    private void nameOuter(int[] state, Callee callee) {
        if (callee != callees.unknown) {
            innerCallee.set(callee);
            state[0] = OutcallNesting.NAMED_WITHIN;
        }
    }

    private Callee takeInnerCallee() {
        Callee callee = innerCallee.get();
        innerCallee.remove();
        return callee;
    }

    Callee calleeOf(Object statement, @Nullable String given) {
        Callee callee = given != null ? callees.ofSql(given) : texts.get(statement);
        if (callee == null) {
            callee = batches.get(statement);
            batches.remove(statement);
        }
        return callee == null ? callees.unknown : callee;
    }

    /** From here on, the time of each statement that is running is exact. */
    void endStretch() {
        stretch.getAndSet(new Stretch()).end(System.nanoTime());
    }

    /** For the draining thread. */
    void sweep() {
        batches.sweep(callee -> callee.inUse = true);
    }
}
