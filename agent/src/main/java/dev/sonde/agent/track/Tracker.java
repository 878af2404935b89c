package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Hooks;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Frameworks;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Receives the probes' calls on the host's threads, and gives the agent's thread what they measured. */
public final class Tracker extends Hooks {
    private static final Hook[] HOOKS = Hook.values();

    private static final long REHEARSAL_BYTES = 100_000;

    private final Losses losses = new Losses();
    private final BudgetShares shares;
    private final Lanes lanes;
    private final HandOverTracker handOvers;
    private final Traces traces;
    private final Windows windows;
    private final ParkedWaits waits;
    private final Marks marks;
    private final Stopwatches stopwatches;
    private final Executors executors = new Executors();
    private final Throwables throwables = new Throwables();
    private final ProbeEvents probes;
    private final boolean timesOutcalls;
    private final Outcalls outcalls;
    private final OpenCalls openCalls;
    private final NettyCalls nettyCalls;
    private final ClientCalls clientCalls;
    private final InboundRequests requests;
    private final NettyRequests netty;
    private final VirtualThreads virtualThreads;
    private final @Nullable Resumptions resumptions;
    private final Set<String> entryMethods = new ConcurrentSkipListSet<>();

    /** Null if the plan traces the executions that a search sends, and passes over all others. */
    private final @Nullable UseCases useCases;

    private final @Nullable FleetAccounting fleet;

    /** What the last batch left of spans, lanes and hand-overs, which the next cannot be expected to free. */
    private long keptBytes;

    private long keptLaneBytes;
    private long keptHandOverBytes;

    public Tracker(
            Wire.Plan plan,
            OwnCounters counters,
            WritableFolders places,
            @Nullable FleetAccounting fleet,
            BudgetShares shares) {
        this.fleet = fleet;
        this.shares = shares;
        lanes = plan.getTraceExecutions()
                ? new Lanes(losses, shares, Lanes.Counts.TRACES, new ThreadMeter())
                : new Lanes(losses, shares, plan.getFlow() ? Lanes.Counts.FLOW : Lanes.Counts.CALLS, null);
        marks = new Marks(losses, shares);
        handOvers = new HandOverTracker(lanes);
        traces = new Traces(lanes);
        useCases = plan.getTraceExecutions() ? null : new UseCases(lanes, plan.getCountCalls(), fleet);
        RequestNames names = useCases == null ? null : new RequestNames(useCases, handOvers, shares.routes);
        requests = new InboundRequests(handOvers, traces, names, shares.requests);
        netty = new NettyRequests(requests, handOvers);
        resumptions = fleet == null && Resumptions.areWantedBy(plan) ? new Resumptions(plan, lanes) : null;
        virtualThreads = new VirtualThreads(lanes, handOvers.parked, resumptions);
        windows = new Windows(lanes);
        waits = new ParkedWaits(handOvers.parked, losses, shares.passing);
        stopwatches = new Stopwatches(plan.getMetricsList(), handOvers);
        probes = new ProbeEvents(plan, lanes, counters, places);
        outcalls = new Outcalls(plan.getIncludeList(), handOvers, lanes, fleet);
        timesOutcalls = plan.getOutcalls();
        openCalls = new OpenCalls(shares.openOutcalls);
        nettyCalls = new NettyCalls(outcalls, openCalls);
        clientCalls = new ClientCalls(outcalls, openCalls);
    }

    /** Runs the hooks' code once, so that none of it is first loaded or linked in the middle of a mount. */
    public static void preloadClasses(Wire.Plan plan, WritableFolders places, @Nullable FleetAccounting fleet) {
        Tracker tracker =
                new Tracker(plan, metric -> () -> 0, places, fleet, new BudgetShares(HeapBudget.of(REHEARSAL_BYTES)));
        RunningExecution execution = tracker.useCases == null
                ? tracker.traces.begin(Routes.name("GET", "/1"), 1)
                : tracker.useCases.begin(Routes.name("GET", "/1"));
        if (execution != null) {
            ExecutionSegment root = tracker.handOvers.begin(execution, 0, false);
            tracker.missed(0, 2, 0);
            tracker.lanes.sharedCalls.allocate();
            tracker.lanes.sharedCalls.add(0, 0);
            tracker.step(0);
            for (Hook hook : List.of(
                    Hook.HAND_OVER,
                    Hook.RUN,
                    Hook.AWAIT,
                    Hook.CALL,
                    Hook.PARKING,
                    Hook.UNMOUNT,
                    Hook.SUSPENDED,
                    Hook.MOUNT,
                    Hook.UNPARKED,
                    Hook.WORKER_RETURNS)) {
                tracker.dispatch(hook, Thread.currentThread(), null, 0);
            }
            if (tracker.resumptions != null) {
                tracker.resumptions.preloadClasses();
            }
            tracker.stopwatches.preloadClasses();
            if (plan.getOutcalls()) {
                tracker.outcalls.preloadClasses();
            }
            tracker.executors.notice(tracker);
            tracker.throwables.count();
            plan.getProbesList().forEach(probe -> tracker.dispatch(Hook.PROBE, probe.getName(), null, 0));
            tracker.leave(root);
        }
    }

    @Override
    protected long @Nullable [] missed(int page, int size, int index) {
        ThreadLane lane = null;
        try {
            lane = lanes.current();
            return lane.missed(page, size, index);
        } catch (Lanes.NoRoom | VirtualMachineError e) {
            lanes.loseCounts(lane == null ? null : lane.current());
            return null;
        }
    }

    @Override
    protected @Nullable Object enter(int hook, Object subject, @Nullable Object detail, int number) {
        return dispatch(HOOKS[hook], subject, detail, number);
    }

    @Override
    protected void step(int method) {
        if (fleet != null) {
            lanes.current().step(method, fleet);
        }
    }

    private @Nullable Object dispatch(Hook hook, Object subject, @Nullable Object detail, int number) {
        switch (hook) {
            case REQUEST, REQUEST_CONTINUES, ANSWER_ORDERED, ANSWERED, REQUEST_CLOSED -> {
                return requests.enter(hook, Frameworks.server(number), subject, detail);
            }
            case ROUTE -> requests.route(Frameworks.router(number), subject, detail);
            case MOUNTS_PATH -> {
                if (useCases != null && subject instanceof String path) {
                    useCases.declare(path);
                }
            }
            case SERVLET -> {
                return requests.enterServlet(subject, detail);
            }
            case NETTY_READ,
                    NETTY_WRITE,
                    NETTY_NEXT,
                    NETTY_CLOSED,
                    HTTP2_HEADERS,
                    HTTP2_DATA,
                    HTTP2_WRITE,
                    HTTP2_RESET -> {
                if (timesOutcalls) {
                    nettyCalls.enter(hook, subject, detail, number);
                }
                return netty.enter(hook, subject, detail, number);
            }
            case NAMED -> {
                return useCases == null ? null : handOvers.beginNamed((String) subject, useCases);
            }
            case ENTRY_METHOD -> {
                entryMethods.add((String) subject);
                return dispatch(Hook.NAMED, subject, null, 0);
            }
            case LISTENER -> {
                entryMethods.add((String) subject);
                return useCases == null ? null : handOvers.beginDelivery((String) subject, useCases);
            }
            case PREPARE -> {
                if (detail instanceof String sql) {
                    outcalls.prepared(subject, sql);
                }
            }
            case BATCH -> {
                if (detail instanceof String sql) {
                    outcalls.batched(subject, sql);
                }
            }
            case DISCARD -> outcalls.closed(subject);
            case EXECUTE -> {
                return outcalls.execute(subject, (String) detail);
            }
            case COMMIT -> {
                return outcalls.execute(subject, (String) subject);
            }
            case SEND -> {
                return outcalls.send(subject, detail);
            }
            case SENT -> {
                if (subject instanceof CompletableFuture<?> answer && detail != null) {
                    outcalls.sent(answer, detail);
                }
            }
            case OUTCALL_BUILT,
                    OUTCALL_RESUMES,
                    OUTCALL_STARTS,
                    OUTCALL_ENDS,
                    GRPC_CALL,
                    R2DBC_CONNECTION,
                    R2DBC_QUERY,
                    R2DBC_EXECUTE -> {
                return timesOutcalls ? clientCalls.enter(hook, subject, number) : null;
            }
            case CLOSE -> leave(subject);
            case COUNT, EVENT -> {
                // A fleet does not upload them.
                if (fleet == null) {
                    mark(hook, (String) subject, detail);
                }
            }
            case TAG -> handOvers.tag((String) subject, String.valueOf(detail));
            case RUN, RUN_THREAD -> {
                return handOvers.resume(subject, hook == Hook.RUN_THREAD);
            }
            case CALL, CALL_REPEATEDLY -> {
                return handOvers.call(subject, hook == Hook.CALL_REPEATEDLY);
            }
            case OFFER, AWAIT -> handOvers.handOver(hook, subject, detail, number);
            case HAND_OVER, SCHEDULE -> {
                if (handOvers.isInUseCase() && !VirtualThreads.areScheduledBy(detail)) {
                    handOverInJdk(hook, subject, detail, number);
                }
            }
            case WITHDRAW -> handOvers.withdraw(subject);
            case WORKER_TAKES -> {
                handOvers.endAll();
                handOvers.resume(subject, false);
            }
            case WORKER_RUNS -> {
                if (!handOvers.isInUseCase()) {
                    handOvers.resume(subject, false);
                }
            }
            case WORKER_RETURNS -> handOvers.endAll();
            case MOUNT -> virtualThreads.mount(subject);
            case PARKING, SUSPENDED, UNPARKED -> virtualThreads.notice(hook, subject);
            case UNMOUNT -> virtualThreads.unmount(subject);
            case TIMED -> {
                return stopwatches.start((String) subject);
            }
            case PARK -> {
                return stopwatches.park(subject);
            }
            case THROWABLE -> throwables.count();
            case EXECUTOR -> executors.notice(subject);
            case PROBE -> probes.named((String) subject).fire();
            case PROBE_AT_EXIT -> {
                return probes.named((String) subject);
            }
        }
        return null;
    }

    private void mark(Hook hook, String name, @Nullable Object detail) {
        if (hook == Hook.COUNT) {
            marks.count(name, detail instanceof Long amount ? amount : 0);
        } else {
            marks.event(name, detail instanceof Map<?, ?> attributes ? attributes : Map.of());
        }
    }

    /** A periodic task is a job of its own. A delayed one may be a timeout, which is mostly cancelled. */
    private void handOverInJdk(Hook hook, Object task, @Nullable Object pool, int method) {
        if (hook == Hook.HAND_OVER) {
            handOvers.handOver(hook, task, pool, method);
        } else if (task instanceof RunnableScheduledFuture<?> scheduled && !scheduled.isPeriodic()) {
            boolean later = scheduled.getDelay(TimeUnit.NANOSECONDS) > 0;
            handOvers.handOver(later ? Hook.AWAIT : Hook.HAND_OVER, task, pool, method);
        }
    }

    @Override
    protected void leave(Object token) {
        // A method that began under an earlier plan may end under this one.
        if (token instanceof ExecutionSegment segment && handOvers.follows(segment)) {
            handOvers.end(segment);
        } else if (token instanceof InboundRequest request) {
            requests.leave(request);
        } else if (token instanceof Outcalls.Call outcall) {
            outcall.stop();
        } else if (token instanceof Outcalls.Untimed statement) {
            statement.stop();
        } else if (token instanceof CallerLines.Scope scope) {
            scope.end();
        } else if (token instanceof ClientCalls.Query query) {
            query.end();
        } else if (token instanceof Stopwatch stopwatch) {
            stopwatch.stop();
        } else if (token instanceof Stopwatch.Brief call) {
            call.stop();
        } else if (token instanceof ProbeEvents.Probe probe) {
            probe.fire();
        }
    }

    @Override
    protected void failed(Throwable failure) {
        losses.hookFailed(failure);
    }

    /** Whether what waits for the next batch has used half of its room, so that the batch should come now. */
    public boolean isCrowded() {
        return shares.passing.usedBytes() - keptBytes > shares.passing.freeBytes()
                || shares.lanes.usedBytes() - keptLaneBytes > shares.lanes.freeBytes()
                || shares.handOvers.usedBytes() - keptHandOverBytes > shares.handOvers.freeBytes()
                || probes.flushed.isCrowded();
    }

    /** Says that nothing holds the last batch any more. For the thread that drains. */
    public void releaseBatch() {
        keptBytes -= lanes.releaseSent() + (resumptions == null ? 0 : resumptions.releaseSent());
    }

    /** Says that the last batch was emptied, so that the stacks which it brought must be sent again. */
    public void forgetSentStacks() {
        if (resumptions != null) {
            resumptions.forgetSentStacks();
        }
    }

    /** Whether a listener, a scheduled method or a test has given its name to this use case. */
    public boolean isEntryMethod(String useCase) {
        return entryMethods.contains(useCase);
    }

    public boolean keepsTotals() {
        return useCases != null;
    }

    /** Call it at a steady rate; see {@link ParkedWaits}. */
    public void tick() {
        waits.tick();
    }

    /** Gives handlers that have already answered a moment to return. */
    public void awaitSettled() {
        traces.awaitSettled();
    }

    /** Reads the metrics that hooks keep. For one thread at a time. */
    public void read(Gauges out) {
        if (useCases != null) {
            useCases.read(out);
        }
        marks.read(out);
        stopwatches.read(out);
        throwables.read(out);
        probes.read(out);
        out.total("library.executor.wait", "", (double) handOvers.queuedNanos.sum());
        if (out.wants("library.executor.queue")) {
            out.level("library.executor.queue", (double) executors.queued());
        }
    }

    /** Moves flushed events off the heap, if the plan says so. */
    public void spill() {
        probes.flushed.spill();
    }

    public void close() throws IOException {
        probes.flushed.close();
    }

    /** What was summed while only some classes had their probes is incomplete, and slowed by the weaving. */
    public void forgetTotals() {
        if (useCases != null) {
            outcalls.drain();
            useCases.drainTo(Wire.Batch.newBuilder());
        }
    }

    public void drainTo(Wire.Batch.Builder batch) throws IOException {
        drainTo(batch, true);
    }

    /**
     * Each drain of the outcalls makes them walk stacks and read clocks at their first, high rate again. Without
     * {@code allOutcalls}, they are therefore drained only if they need the room.
     */
    public void drainTo(Wire.Batch.Builder batch, boolean allOutcalls) throws IOException {
        releaseBatch();
        batch.setTracesPercent(shares.tracesPercent());
        probes.drainTo(batch);
        openCalls.sweep();
        outcalls.lines.sweep();
        if (allOutcalls || shares.outcallSums.usedPercent() > 50 || shares.callees.usedPercent() > 90) {
            batch.addAllOutcalls(outcalls.drain());
        }
        requests.sweep();
        traces.drainTo(batch);
        lanes.drainTo(batch);
        waits.drainTo(batch);
        if (resumptions != null) {
            resumptions.drainTo(batch);
        }
        marks.drainTo(batch);
        if (useCases != null) {
            useCases.drainTo(batch);
        }
        int unhandled = unhandledFailures;
        unhandledFailures -= unhandled;
        losses.add(Losses.Cause.HOOK, unhandled);
        losses.drainTo(batch);
        handOvers.forgetStaleHandOvers();
        keptBytes = shares.passing.usedBytes();
        keptLaneBytes = shares.lanes.usedBytes();
        keptHandOverBytes = shares.handOvers.usedBytes();
    }

    public Wire.Execution.Builder mark(Set<Long> ignoredThreads) {
        lanes.expectWindows();
        return windows.mark(ignoredThreads).addAllOutcalls(outcalls.drainOutside());
    }

    /** The stacks of a request's threads, the last to be handed work first; for 0, those of all platform threads. */
    public List<Wire.ThreadStack> stacks(long request) {
        List<Wire.ThreadStack> stacks = new ArrayList<>();
        if (request == 0) {
            Thread.getAllStackTraces().forEach((thread, frames) -> stacks.add(StackMessages.of(thread, frames)));
            return stacks;
        }
        List<ExecutionSegment> segments = waits.segments();
        for (ThreadLane lane : lanes.all()) {
            ExecutionSegment segment = lane.current();
            if (segment != null) {
                segments.add(segment);
            }
        }
        segments.removeIf(segment -> segment.execution.trace == null || segment.execution.trace.request != request);
        segments.sort(Comparator.comparingInt(segment -> -segment.depth));
        segments.stream()
                .limit(64)
                .forEach(one -> stacks.add(StackMessages.of(one.thread, one.thread.getStackTrace())));
        return stacks;
    }
}
