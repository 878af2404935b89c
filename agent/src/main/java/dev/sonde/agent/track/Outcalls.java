package dev.sonde.agent.track;

import dev.sonde.agent.framework.Grpc;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.track.CallerLines.Line;
import dev.sonde.agent.track.OutboundRequests.Address;
import dev.sonde.wire.Wire;
import java.net.URLConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Times calls to other servers, and keeps what they share with {@link Statements}. */
final class Outcalls implements HookHandler {
    /** One call, from its start until it has been added to the sums. */
    final class Call {
        private final @Nullable RunningExecution execution = handOvers.execution();
        private final long startNanos = System.nanoTime();
        private final Callee callee;

        /** Set while the call blocks its thread. */
        private OutcallNesting.@Nullable Scope blocking;

        private @Nullable Line line;

        private long parameters = ParameterHashes.UNKNOWN;

        private Call(Callee callee) {
            this.callee = callee;
        }

        void stop() {
            if (blocking != null) {
                blocking.end();
            }
            count(System.nanoTime() - startNanos);
        }

        /** Counts a call whose end was not seen. */
        void stopUntimed() {
            count(OutcallSum.UNTIMED);
        }

        private void count(long nanos) {
            OutcallSum sum = sums.of(execution, callee);
            if (sum != null) {
                sums.add(execution, sum, nanos, blocking == null ? line : lines.draw(sum));
            }
            if (blocking != null) {
                examine(execution, callee, parameters);
                return;
            }
            ExaminedExecution examined = examined(execution);
            if (examined != null && examined.add(callee, parameters)) {
                examined.cameFrom(callee, line == null ? null : line.site());
            }
        }
    }

    final HandOverTracker handOvers;
    final Callees callees;
    final OutcallSums sums;
    final CallerLines lines;
    final OutcallNesting nesting = new OutcallNesting();

    /** The texts of prepared statements, and the URL connections that have been counted. */
    final WeakTable noted;

    final Statements statements;

    private final Lanes lanes;
    private final @Nullable FleetAccounting fleet;

    /** Null unless the plan looks for repeated calls. */
    private final @Nullable Examinations examinations;

    /** The stopwatch, if there is one, gets the time of statements. */
    Outcalls(
            List<String> includes,
            HandOverTracker handOvers,
            Lanes lanes,
            @Nullable FleetAccounting fleet,
            @Nullable Stopwatch jdbc,
            @Nullable Examinations examinations) {
        this.examinations = examinations;
        this.handOvers = handOvers;
        this.lanes = lanes;
        this.fleet = fleet;
        this.callees = new Callees(lanes.shares);
        this.sums = new OutcallSums(lanes.losses, lanes.shares, callees);
        this.noted = new WeakTable(lanes.shares.prepared.part(90));
        this.lines = new CallerLines(includes, handOvers, lanes.shares.callerLines);
        this.statements = new Statements(this, lanes, jdbc);
    }

    void preloadClasses() {
        statements.preloadClasses();
        if (examinations != null) {
            examinations.preloadClasses();
        }
        beginAwaited(callees.unknown).stop();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It only watches.
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int number) {
        if (hook == Hook.SEND) {
            return send(subject, detail);
        }
        if (subject instanceof CompletableFuture<?> answer && detail != null) {
            Call call = beginAwaited(OutboundRequests.addressOf(detail, null), null);
            answer.whenComplete((response, failure) -> call.stop());
        }
        return null;
    }

    private @Nullable Call send(Object request, @Nullable Object host) {
        if (isInCall()) {
            return null;
        }
        if (request instanceof URLConnection) {
            // The hook fires again each time that the application looks at the answer.
            if (noted.get(request) != null) {
                return null;
            }
            noted.put(request, callees.unknown);
        }
        Address address = OutboundRequests.addressOf(request, host);
        Call call = new Call(route(address));
        call.parameters = address.parameters();
        call.blocking = occupyThread();
        return call;
    }

    private Callee route(Address address) {
        String name = OutboundRequests.name(address.method(), address.url(), address.host(), fleet);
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

    /** The same for an HTTP request. */
    Call beginAwaited(String method, String url) {
        return beginAwaited(new Address(method, url, null), lines.takeCarried());
    }

    private Call beginAwaited(Address address, @Nullable Line line) {
        Call call = beginAwaited(route(address), line);
        call.parameters = address.parameters();
        return call;
    }

    /** Without a line, it looks for one on the stack. */
    Call beginAwaited(Callee callee, @Nullable Line line) {
        Call call = new Call(callee);
        if (line == null) {
            OutcallSum sum = sums.of(call.execution, callee);
            call.line = sum == null ? null : lines.draw(sum);
        } else {
            callee.lastSite = line.site();
            call.line = line;
        }
        return call;
    }

    /** The calls of this thread's execution, if that is examined. */
    @Nullable
    ExaminedExecution examined() {
        return examinations == null ? null : examinations.of(handOvers.execution());
    }

    @Nullable
    ExaminedExecution examined(@Nullable RunningExecution execution) {
        return examinations == null ? null : examinations.of(execution);
    }

    /** For a call that is on this thread's stack. */
    void examine(@Nullable RunningExecution execution, Callee callee, long parameters) {
        ExaminedExecution examined = examined(execution);
        if (examined != null && examined.add(callee, parameters)) {
            examined.cameFrom(callee, lines.onStack(null));
        }
    }

    boolean isInCall() {
        return nesting.stateOn(lanes.current())[0] != OutcallNesting.OUTSIDE;
    }

    OutcallNesting.Scope occupyThread() {
        return new OutcallNesting.Scope(nesting.stateOn(lanes.current()));
    }

    List<Wire.Outcall> drain() {
        List<Wire.Outcall> drained = sums.drain(owner -> true);
        noted.sweep(callee -> callee.inUse = true);
        statements.sweep();
        callees.nextBatch();
        lines.nextBatch();
        return drained;
    }

    List<Wire.Outcall> drainOutside() {
        return sums.drain(owner -> owner == 0);
    }
}
