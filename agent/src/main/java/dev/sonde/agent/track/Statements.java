package dev.sonde.agent.track;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Knows the text of each statement, and counts and times each execution of one. */
final class Statements implements HookHandler {
    /**
     * A statement while it runs. It is a new object each time, since keeping these references on the thread's lane would
     * cost more, in the garbage collector's write barriers.
     */
    final class Running {
        private final int[] nesting;
        private final @Nullable RunningExecution execution;
        private final OutcallSum sum;

        private final long parameters;
        private final long startNanos = System.nanoTime();

        private Running(int[] nesting, @Nullable RunningExecution execution, OutcallSum sum, long parameters) {
            this.parameters = parameters;
            this.nesting = nesting;
            this.execution = execution;
            this.sum = sum;
        }

        void stop() {
            long nowNanos = System.nanoTime();
            boolean namedWithin = nesting[0] == OutcallNesting.NAMED_WITHIN;
            nesting[0] = OutcallNesting.OUTSIDE;
            if (jdbc != null) {
                jdbc.closed(nowNanos);
            }
            OutcallSum own = namedWithin ? sums.of(execution, takeInnerCallee()) : sum;
            if (own != null) {
                sums.add(execution, own, nowNanos - startNanos, lines.draw(own));
                outcalls.examine(execution, own.callee, parameters);
            }
        }
    }

    private final Outcalls outcalls;
    private final Lanes lanes;
    private final HandOverTracker handOvers;
    private final Callees callees;
    private final OutcallSums sums;
    private final CallerLines lines;
    private final OutcallNesting nesting;
    private final WeakTable texts;
    private final WeakTable batches;

    /** The metric of the time in all statements, if the plan has it. */
    private final @Nullable Stopwatch jdbc;

    /** Set only until the statement that it names has ended. */
    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find a callee of the last one.
    private final ThreadLocal<Callee> innerCallee = new ThreadLocal<>();

    Statements(Outcalls outcalls, Lanes lanes, @Nullable Stopwatch jdbc) {
        this.outcalls = outcalls;
        this.lanes = lanes;
        this.handOvers = outcalls.handOvers;
        this.callees = outcalls.callees;
        this.sums = outcalls.sums;
        this.lines = outcalls.lines;
        this.nesting = outcalls.nesting;
        this.texts = outcalls.noted;
        this.batches = new WeakTable(lanes.shares.prepared.part(10));
        this.jdbc = jdbc;
    }

    void preloadClasses() {
        enter(Hook.PREPARE, this, "SELECT 'a' FROM b WHERE c IN (1, 2)", 0);
        enter(Hook.BATCH, this, "SELECT 1", 0);
        OutcallSum sum = sums.of(0, calleeOf(this, null));
        enter(Hook.DISCARD, this, null, 0);
        new OutcallNesting.Scope(new int[1]).end();
        new Running(new int[1], handOvers.execution(), sum, ParameterHashes.UNKNOWN).stop();
        sums.of(handOvers.execution(), callees.unknown);
    }

    /** Notes texts and parameters. A statement's execution has a probe of its own, which calls {@link #execute}. */
    @Override
    public @Nullable Object enter(Hook hook, Object statement, @Nullable Object detail, int number) {
        ExaminedExecution examined = outcalls.examined();
        if (examined != null) {
            examined.note(hook, statement, detail, number);
        }
        if (hook == Hook.DISCARD) {
            batches.remove(statement);
            texts.remove(statement);
        } else if (hook == Hook.PREPARE && detail instanceof String sql) {
            texts.put(statement, callees.ofSql(sql));
        } else if (hook == Hook.BATCH && detail instanceof String sql) {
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
        ExaminedExecution examined = outcalls.examined(execution);
        long parameters = examined == null ? ParameterHashes.UNKNOWN : examined.parametersOf(statement, sql);
        Running running = new Running(state, execution, sum, parameters);
        if (jdbc != null) {
            jdbc.opened(running.startNanos);
        }
        state[0] = callee == callees.unknown ? OutcallNesting.UNNAMED : OutcallNesting.INSIDE;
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

    /** For the draining thread. */
    void sweep() {
        batches.sweep(callee -> callee.inUse = true);
    }
}
