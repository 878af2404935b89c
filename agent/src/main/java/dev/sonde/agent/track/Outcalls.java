package dev.sonde.agent.track;

import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.framework.Grpc;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.net.URLConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Times statements and outbound calls. Where one wraps another, as a pool does a driver, the outer counts. */
final class Outcalls {
    /** What an execution of a fleet holds back until its consent and cohort are final. */
    private static final int MAX_HELD = 1000;

    /** A call that is held back, with its place in the queue. */
    private static final int CALL_BYTES = 100;

    /** One call, from its start until it has been added to the sums. */
    final class Call {
        private final @Nullable RunningExecution execution;
        private final long startNanos = System.nanoTime();

        /** How many calls it stands for: itself, and those that were not timed. */
        private final long standsFor;

        private @Nullable Object @Nullable [] slot;
        private Callee callee;
        private @Nullable StackTraceElement site;
        private long weight;
        private long nanos;

        private Call(Callee callee, long standsFor) {
            this.standsFor = standsFor;
            this.execution = handOvers.execution();
            this.callee = callee;
        }

        void stop() {
            if (slot != null) {
                slot[0] = null;
            }
            nanos = System.nanoTime() - startNanos;
            if (slot != null) {
                locate();
            }
            countOrHold();
        }

        /** Counts a call whose end was not seen. */
        void stopUntimed() {
            nanos = OutcallSums.UNTIMED;
            countOrHold();
        }

        private void countOrHold() {
            if (execution == null || execution.accounted == null || !held.reserve(CALL_BYTES)) {
                count();
            } else if (!execution.hold(this, MAX_HELD)) {
                countHeld();
            }
        }

        void countHeld() {
            held.release(CALL_BYTES);
            count();
        }

        /**
         * The first blocking call of an owner is always located, since another owner may call from another line. The
         * stack of any other call is mostly that of an event loop, and has no line to find.
         */
        private void locate() {
            weight = callee.drawWalk();
            if (weight == 0
                    && slot != null
                    && (execution == null || execution.accounted == null)
                    && !sums.has(ownerOf(execution), callee)) {
                weight = 1;
            }
            site = weight == 0 ? null : lines.onStack(null);
            if (site != null) {
                callee.lastSite = site;
            }
        }

        void count() {
            if (!isWithheld(execution)) {
                sums.add(ownerOf(execution), callee, standsFor, nanos, site, standsFor * weight);
            }
        }
    }

    /** A statement that is not timed. It only keeps the driver's call inside it from being taken for another. */
    static final class Untimed {
        private final @Nullable Object[] slot;

        private Untimed(@Nullable Object[] slot) {
            this.slot = slot;
            slot[0] = this;
        }

        void stop() {
            slot[0] = null;
        }
    }

    final CallerLines lines;

    private final HandOverTracker handOvers;
    private final Callees callees;
    private final OutcallSums sums;
    private final WeakTable texts;
    private final WeakTable batches;
    private final Allowance held;
    private final @Nullable FleetAccounting fleet;

    /** The call that this thread is in. An array of the JDK's keeps no class of the agent alive. */
    @SuppressWarnings("ThreadLocalUsage") // A new plan must not find a call of the last one.
    private final ThreadLocal<@Nullable Object[]> open = ThreadLocal.withInitial(
            () -> new Object[] {Thread.currentThread().getName().startsWith("sonde-") ? "never" : null});

    Outcalls(List<String> includes, HandOverTracker handOvers, Lanes lanes, @Nullable FleetAccounting fleet) {
        this.handOvers = handOvers;
        this.callees = new Callees(lanes.shares);
        this.sums = new OutcallSums(lanes.losses, lanes.shares.outcallSums, callees);
        this.texts = new WeakTable(lanes.shares.prepared.part(90));
        this.batches = new WeakTable(lanes.shares.prepared.part(10));
        this.held = new Allowance(lanes.shares.heldOutcalls);
        this.fleet = fleet;
        this.lines = new CallerLines(includes, handOvers, lanes.shares.callerLines);
    }

    void preloadClasses() {
        prepared(this, "SELECT 1");
        batched(this, "SELECT 1");
        closed(this);
        Call call = new Call(callees.ofSql("SELECT 'a' FROM b WHERE c IN (1, 2)"), 1);
        new Untimed(new Object[1]).stop();
        call.slot = new Object[1];
        call.stop();
    }

    void prepared(Object statement, String sql) {
        texts.put(statement, callees.ofSql(sql));
    }

    void batched(Object statement, String sql) {
        Callee earlier = batches.get(statement);
        Callee callee = callees.ofSql(sql);
        batches.put(statement, earlier == null || earlier == callee ? callee : callees.unlike);
    }

    void closed(Object statement) {
        batches.remove(statement);
        texts.remove(statement);
    }

    /** The SQL is null if the statement was given it earlier. */
    @Nullable
    Object execute(Object statement, @Nullable String sql) {
        @Nullable Object[] slot = open.get();
        if (slot[0] == null) {
            Callee callee = calleeOf(statement, sql);
            long standsFor = drawTiming(callee);
            return standsFor == 0 ? new Untimed(slot) : begin(slot, callee, standsFor);
        }
        if (slot[0] instanceof Call outer && outer.callee == callees.unknown) {
            outer.callee = calleeOf(statement, sql);
        }
        return null;
    }

    /** An unknown statement is always timed, since the driver's call inside it may still name it. */
    private long drawTiming(Callee callee) {
        if (fleet == null || callee == callees.unknown) {
            return 1;
        }
        RunningExecution execution = handOvers.execution();
        if (isWithheld(execution)) {
            return 0;
        }
        return fleet.wantsInFull(execution == null ? null : execution.accounted)
                ? 1
                : sums.drawTiming(ownerOf(execution), callee);
    }

    private static boolean isWithheld(@Nullable RunningExecution execution) {
        return execution != null && execution.accounted != null && execution.accounted.isWithheld();
    }

    private static long ownerOf(@Nullable RunningExecution execution) {
        if (execution == null) {
            return 0;
        }
        return execution.trace != null ? execution.owner() : Protocol.useCaseOf(execution.owner());
    }

    Callee calleeOf(Object statement, @Nullable String given) {
        Callee callee = given != null ? callees.ofSql(given) : texts.get(statement);
        if (callee == null) {
            callee = batches.get(statement);
            batches.remove(statement);
        }
        return callee == null ? callees.unknown : callee;
    }

    @Nullable
    Call send(Object request, @Nullable Object host) {
        @Nullable Object[] slot = open.get();
        if (slot[0] != null) {
            return null;
        }
        if (request instanceof URLConnection) {
            // The hook fires again each time that the application looks at the answer.
            if (texts.get(request) != null) {
                return null;
            }
            texts.put(request, callees.unknown);
        }
        return begin(slot, route(OutboundRequests.name(request, host, fleet)), 1);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only watches.
    void sent(CompletableFuture<?> answer, Object request) {
        Call call = new Call(route(OutboundRequests.name(request, null, fleet)), 1);
        call.locate();
        answer.whenComplete((response, failure) -> call.stop());
    }

    Callee route(String method, String url) {
        return route(OutboundRequests.name(method, url, null, fleet));
    }

    private Callee route(String name) {
        InboundRequest request = handOvers.request();
        return callees.named(
                true,
                request == null
                        ? name
                        : OutboundRequests.withoutVariables(name, request.path, request.execution.useCase()));
    }

    Callee grpcMethod(String fullName) {
        return callees.named(true, String.join(" ", Grpc.METHOD, fullName));
    }

    /** Begins a call that outlasts the hooked method, with the line that has been carried to this thread. */
    Call beginAwaited(Callee callee) {
        return beginAwaited(callee, lines.takeCarried());
    }

    /** Without a line, it looks for one on the stack. */
    Call beginAwaited(Callee callee, CallerLines.@Nullable Line line) {
        Call call = new Call(callee, 1);
        if (line == null) {
            call.locate();
        } else {
            callee.calls.incrementAndGet();
            callee.lastSite = line.site();
            call.site = line.site();
            call.weight = line.weight();
        }
        return call;
    }

    boolean isInCall() {
        return open.get()[0] != null;
    }

    Untimed occupyThread() {
        return new Untimed(open.get());
    }

    private Call begin(@Nullable Object[] slot, Callee callee, long standsFor) {
        Call call = new Call(callee, standsFor);
        call.slot = slot;
        slot[0] = call;
        return call;
    }

    List<Wire.Outcall> drain() {
        texts.sweep(callee -> callee.prepared = true);
        batches.sweep(callee -> callee.prepared = true);
        held.trim();
        callees.nextBatch();
        lines.nextBatch();
        return sums.drain(owner -> true);
    }

    List<Wire.Outcall> drainOutside() {
        return sums.drain(owner -> owner == 0);
    }
}
