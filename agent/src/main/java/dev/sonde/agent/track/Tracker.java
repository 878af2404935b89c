package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Hooks;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Receives the probes' calls on the host's threads, and gives the agent's thread what they measured. */
public final class Tracker extends Hooks {
    private static final long REHEARSAL_BYTES = 100_000;

    private final Losses losses = new Losses();
    private final BudgetShares shares;
    private final Lanes lanes;
    private final HandOverTracker handOvers;
    private final Traces traces;
    private final Windows windows;
    private final ParkedWaits waits;
    private final Marks marks;
    private final LibraryMetrics libraries;
    private final ProbeEvents probes;
    private final Outcalls outcalls;
    private final @Nullable Examinations examinations;
    private final OpenCalls openCalls;
    private final Statements statements;
    private final InboundRequests requests;
    private final VirtualThreads virtualThreads;
    private final @Nullable Resumptions resumptions;
    private final NamedUseCases named;
    private final HookTable hooks = new HookTable();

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
        named = new NamedUseCases(handOvers, useCases);
        resumptions = fleet == null && Resumptions.areWantedBy(plan) ? new Resumptions(plan, lanes) : null;
        windows = new Windows(lanes);
        waits = new ParkedWaits(handOvers.parked, losses, shares.passing);
        libraries = new LibraryMetrics(plan.getMetricsList(), handOvers);
        probes = new ProbeEvents(plan, lanes, counters, places);
        examinations = plan.getRepeats() ? new Examinations(shares.examinations) : null;
        outcalls = new Outcalls(
                plan.getIncludeList(), handOvers, lanes, fleet, libraries.stopwatches.ofStatements(), examinations);
        statements = outcalls.statements;
        openCalls = new OpenCalls(shares.openOutcalls);

        NettyCalls nettyCalls = plan.getOutcalls() ? new NettyCalls(outcalls, openCalls) : null;
        hooks.put(Hook.Group.SERVER, requests);
        hooks.put(Hook.Group.NETTY, new NettyRequests(requests, handOvers, nettyCalls));
        hooks.put(Hook.Group.USE_CASE, named);
        hooks.put(Hook.Group.TASK, new TaskHooks(handOvers));
        virtualThreads = new VirtualThreads(lanes, handOvers.parked, resumptions);
        hooks.put(Hook.Group.VIRTUAL_THREAD, virtualThreads);
        hooks.put(Hook.Group.LIBRARY, libraries);
        hooks.put(Hook.Group.SPECIFICATION, probes);
        hooks.put(Hook.Group.STATEMENT, statements);
        hooks.put(Hook.Group.HTTP_CLIENT, outcalls);
        if (plan.getOutcalls()) {
            hooks.put(Hook.Group.REACTIVE_CLIENT, new ClientCalls(outcalls, openCalls));
        }
        // A fleet does not upload them.
        if (fleet == null) {
            hooks.put(Hook.Group.MARK, marks);
        }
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
                tracker.hooks.enter(hook, Thread.currentThread());
            }
            if (tracker.resumptions != null) {
                tracker.resumptions.preloadClasses();
            }
            tracker.libraries.preloadClasses();
            if (plan.getOutcalls()) {
                tracker.outcalls.preloadClasses();
            }
            plan.getProbesList().forEach(probe -> tracker.hooks.enter(Hook.PROBE, probe.getName()));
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
        return hooks.enter(hook, subject, detail, number);
    }

    @Override
    protected @Nullable Object execute(Object statement, @Nullable String sql) {
        return statements.execute(statement, sql);
    }

    @Override
    protected void step(int method) {
        if (fleet != null) {
            lanes.current().step(method, fleet);
        }
    }

    @Override
    protected void leave(Object token) {
        // A method that began under an earlier plan may end under this one.
        if (token instanceof Statements.Running statement) {
            statement.stop();
        } else if (token instanceof ExecutionSegment segment) {
            handOvers.end(segment);
        } else if (token instanceof InboundRequest request) {
            requests.leave(request);
        } else if (token instanceof Outcalls.Call outcall) {
            outcall.stop();
        } else if (token instanceof OutcallNesting.Scope outcall) {
            outcall.end();
        } else if (token instanceof CallerLines.Scope scope) {
            scope.end();
        } else if (token instanceof ClientCalls.Query query) {
            query.end();
        } else if (token instanceof Stopwatch stopwatch) {
            stopwatch.stop();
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
        return named.entryMethods.contains(useCase);
    }

    public boolean keepsTotals() {
        return useCases != null;
    }

    /** Returns when there is a first wait for {@link #tick} to find, or the tracker is closed. Most hosts never have one. */
    public void awaitFirstPark() {
        try {
            virtualThreads.firstPark.await();
        } catch (InterruptedException byTheHost) {
            // The ticks merely begin early.
        }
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
        libraries.read(out);
        probes.read(out);
    }

    /** Moves flushed events off the heap, if the plan says so. */
    public void spill() {
        probes.flushed.spill();
    }

    public void close() throws IOException {
        virtualThreads.firstPark.countDown();
        probes.flushed.close();
    }

    /** What was measured while only some classes had their probes is incomplete, and slowed by the weaving. */
    public void forgetTotals() throws IOException {
        if (useCases != null) {
            drainTo(Wire.Batch.newBuilder());
            forgetSentStacks();
        }
    }

    public void drainTo(Wire.Batch.Builder batch) throws IOException {
        drainTo(batch, true);
    }

    /** Without {@code allOutcalls}, statements and outbound calls go on adding up unless they need the room. */
    public void drainTo(Wire.Batch.Builder batch, boolean allOutcalls) throws IOException {
        releaseBatch();
        batch.setTracesPercent(shares.tracesPercent());
        probes.drainTo(batch);
        openCalls.sweep();
        outcalls.lines.sweep();
        if (allOutcalls || shares.outcallSums.usedPercent() > 50 || shares.callees.usedPercent() > 90) {
            batch.addAllOutcalls(outcalls.drain());
        }
        if (examinations != null) {
            examinations.drainTo(batch);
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
