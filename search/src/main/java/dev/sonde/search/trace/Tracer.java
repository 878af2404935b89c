package dev.sonde.search.trace;

import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.Span;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gets a trace for each numbered request. In a window, for which the request must be alone in flight, the trace owns all
 * that the JVM does beyond its idle background. Every request has one until the agent has shown that it recognises the
 * server, and from then on those of the routes whose traces {@linkplain OutsideWork#check miss work}.
 */
public final class Tracer {
    private static final long WALL_INTERVAL_NANOS = 2_000_000;

    /** No shorter than the kernel's tick, at which CPU timers fire. */
    private static final long CPU_INTERVAL_NANOS = 4_000_000;

    private static final long ALLOC_INTERVAL_BYTES = 128 << 10;

    /** Long enough to learn what an idle server does. */
    public static final Duration IDLE_WATCH = Duration.ofMillis(700);

    private static final long SETTLE_NANOS = 2_000_000;

    /** A request since the last collection. */
    private static final class Sent {
        final Request request;
        final boolean inWindow;
        boolean alone;
        Set<Long> ignoredThreads = Set.of();
        Wire.@Nullable Execution window;

        @Nullable
        Exchange exchange;

        Sent(Request request, boolean inWindow) {
            this.request = request;
            this.inWindow = inWindow;
        }
    }

    private final AgentSession agent;
    private IdleBackground background;

    /** Whether the background has been watched for {@link #IDLE_WATCH}. */
    private boolean knowsBackground;

    private final ServedRoutes served = new ServedRoutes();
    private final RouteFallback fallback = new RouteFallback(served);
    private final Map<Long, Sent> sent = new LinkedHashMap<>();
    private final Set<Sent> inFlight = new HashSet<>();

    /** Requests that timed out and still run; in windows, the threads that run them. */
    private final Set<Long> stuckRequests = new HashSet<>();

    private final Set<Long> stuckThreads = new HashSet<>();
    private boolean recognised;

    /** How many requests the agent has room to trace between two collections, going by the last one. */
    private long requestsThatFit = 8;

    private long uncollected;
    private long uncountedWindows;

    public Tracer(AgentSession agent) {
        this.agent = agent;
        this.background = new IdleBackground(agent.code());
    }

    public static Wire.Plan plan(List<String> includes, Fitness fitness) {
        return Wire.Plan.newBuilder()
                .addAllInclude(includes)
                .setCountCalls(true)
                .setCountBranches(true)
                .setTraceExecutions(true)
                .setOutcalls(true)
                .setWallIntervalNanos(WALL_INTERVAL_NANOS)
                .setCpuIntervalNanos(CPU_INTERVAL_NANOS)
                .setAllocIntervalBytes(fitness == Fitness.ALLOC ? ALLOC_INTERVAL_BYTES : 0)
                .build();
    }

    /** False where Flight Recorder stands in for async-profiler, and samples only running code. */
    private boolean seesWaits() {
        return agent.started().getFallbackCause().isEmpty();
    }

    public boolean recognised() {
        return recognised;
    }

    /** Whether the request is measured in a window, and so must be alone in flight. */
    public boolean needsWindow(Request request) {
        return !recognised || fallback.wantsWindow(request);
    }

    /** An equal request that knows the variables in its route's template, as far as the agent has told them. */
    public Request withTemplate(Request request) {
        return served.marked(request);
    }

    /** A request of each route that is measured in windows although the server is recognised. */
    public List<MaskedRequest> routesInWindows() {
        return fallback.examples();
    }

    /** Watches the server while nothing is sent. Traces that were not collected are lost. */
    public void learnBackground(Duration length) {
        agent.collect();
        agent.mark(stuckThreads);
        for (long end = System.nanoTime() + length.toNanos(); end - System.nanoTime() > 0; ) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
        Wire.Execution idle = agent.mark(stuckThreads);
        List<AgentSample> samples = agent.collect().samples().stream()
                .filter(sample -> !stuckThreads.contains(sample.thread()))
                .toList();
        background.learn(idle, samples);
        knowsBackground = length.compareTo(IDLE_WATCH) >= 0;
        // A short look may not sample every thread that waits.
        learnIdleStacks();
    }

    private void learnIdleStacks() {
        agent.stacks(0).stream()
                .filter(thread -> !stuckThreads.contains(thread.getThread()))
                .forEach(thread -> background.learn(agent.code().stack(thread)));
    }

    /** The agent has moved to a new JVM, whose threads and methods have other numbers. */
    public void followRestart() {
        sent.clear();
        stuckRequests.clear();
        stuckThreads.clear();
        background = new IdleBackground(agent.code());
        learnBackground(recognised && !fallback.appliesToAny() ? Duration.ZERO : IDLE_WATCH);
    }

    /** A server's thread works on a little after its answer, which must not reach the next request's window. */
    public void settleBefore(Request request) {
        if (needsWindow(request)) {
            LockSupport.parkNanos(SETTLE_NANOS);
        }
    }

    public void beforeRequest(long number, Request request) {
        Sent next = new Sent(request, needsWindow(request));
        next.alone = inFlight.isEmpty();
        inFlight.forEach(other -> other.alone = false);
        inFlight.add(next);
        sent.put(number, next);
        if (next.inWindow) {
            if (!stuckThreads.isEmpty()) {
                hasStuckWork();
            }
            agent.mark(stuckThreads);
        }
    }

    /** Whether the traces should be collected before more requests are sent. */
    public boolean isCrowded() {
        return uncollected >= requestsThatFit;
    }

    /** Requests in windows that the agent had no room to count in full, and that therefore have no trace. */
    public long uncountedWindows() {
        return uncountedWindows;
    }

    /**
     * Sets how many requests go between two collections. It aims to fill two fifths of the agent's buffer, since
     * requests differ in how much of it they need.
     */
    private void adjustBatchSize(int percent) {
        if (uncollected > 0) {
            long fitting = uncollected * 40 / Math.max(1, percent);
            requestsThatFit = Math.max(1, Math.min(fitting, 2 * requestsThatFit));
        }
        uncollected = 0;
    }

    public void afterRequest(long number, Exchange exchange) {
        uncollected++;
        Sent one = Objects.requireNonNull(sent.get(number));
        inFlight.remove(one);
        one.exchange = exchange;
        if (one.inWindow) {
            one.window = agent.mark(stuckThreads);
            one.ignoredThreads = Set.copyOf(stuckThreads);
        }
    }

    /** Where a request that timed out is now. From here on, its work is charged to no other request. */
    public Stack stuck(long number) {
        Sent one = Objects.requireNonNull(sent.get(number));
        List<Wire.ThreadStack> own = agent.stacks(number);
        stuckRequests.add(number);
        if (!one.alone || (!own.isEmpty() && !fallback.appliesTo(one.request))) {
            return deepest(own);
        }
        Set<Long> ownThreads = own.stream().map(Wire.ThreadStack::getThread).collect(Collectors.toSet());
        List<Wire.ThreadStack> busy = busyThreads().stream()
                .filter(thread ->
                        !stuckThreads.contains(thread.getThread()) && !ownThreads.contains(thread.getThread()))
                .toList();
        busy.forEach(thread -> stuckThreads.add(thread.getThread()));
        return deepest(busy.isEmpty() ? own : busy);
    }

    /** Depth counts in included code, since an idle thread's stack is deep too, but inside the JDK. */
    private Stack deepest(List<Wire.ThreadStack> threads) {
        return threads.stream()
                .map(agent.code()::stack)
                .max(Comparator.comparingLong(stack -> stack.frames().stream()
                        .filter(frame -> agent.code().scope().includes(frame.method()))
                        .count()))
                .orElse(Stack.EMPTY);
    }

    /** Whether some request that timed out is still running. Call it while none is in flight. */
    public boolean hasStuckWork() {
        stuckRequests.removeIf(request -> agent.stacks(request).isEmpty());
        if (!stuckThreads.isEmpty()) {
            stuckThreads.retainAll(
                    busyThreads().stream().map(Wire.ThreadStack::getThread).toList());
        }
        return !stuckRequests.isEmpty() || !stuckThreads.isEmpty();
    }

    private List<Wire.ThreadStack> busyThreads() {
        return agent.stacks(0).stream()
                .filter(thread ->
                        !background.explains(thread.getThread(), agent.code().stack(thread)))
                .toList();
    }

    /** The traces since the last call, by request number. Call it while no request is in flight. */
    public Map<Long, RequestTrace> collect() {
        Batch batch = agent.collect();
        Map<Long, Sent> ended = new LinkedHashMap<>(sent);
        sent.clear();
        inFlight.clear();
        if (!recognised && !batch.executions().isEmpty()) {
            recognised = true;
            uncountedWindows = 0;
        }
        adjustBatchSize(batch.report().getTracesPercent());
        Map<Long, RequestTrace> traces = new HashMap<>();
        if (!batch.report().getSamplesLostCause().isEmpty()) {
            // Without their samples, these requests would seem to spend no time in any method.
            return traces;
        }
        Map<Long, TraceBuilder> byRequest = fromExecutions(batch);
        learnTemplates(ended, byRequest);
        OutsideWork unowned = new OutsideWork(
                batch.samples(), batch.executions(), background, agent.code().scope());
        // An agent that has run out of room drops executions and spans, and their work only seems to be unowned.
        if (recognised && !batch.report().getSpansLost() && !batch.report().getTracesLost()) {
            check(ended, byRequest, unowned);
        }
        ended.forEach((number, one) -> {
            if (!recognised || fallback.appliesTo(one.request)) {
                addUnowned(number, one, byRequest, unowned);
            }
        });
        // Counts with gaps would be taken for less work.
        byRequest.values().removeIf(builder -> builder.executions.stream().anyMatch(Wire.Execution::getCountsLost));
        byRequest.forEach((request, builder) -> traces.put(request, builder.build(agent.code(), seesWaits())));
        return traces;
    }

    private static Map<Long, TraceBuilder> fromExecutions(Batch batch) {
        Map<Long, TraceBuilder> byRequest = new HashMap<>();
        Map<Long, TraceBuilder> byOwner = new HashMap<>();
        Map<Long, List<Wire.Outcall>> outcalls =
                batch.report().getOutcallsList().stream().collect(Collectors.groupingBy(Wire.Outcall::getOwner));
        for (Wire.Execution execution : batch.executions()) {
            TraceBuilder builder = byRequest.computeIfAbsent(execution.getRequest(), request -> new TraceBuilder());
            builder.executions.add(execution.toBuilder()
                    .addAllOutcalls(outcalls.getOrDefault(execution.getId(), List.of()))
                    .build());
            byOwner.put(execution.getId(), builder);
        }
        TraceBuilder nobody = new TraceBuilder();
        for (Span span : batch.spans()) {
            byOwner.getOrDefault(span.owner(), nobody).spans.add(span);
        }
        for (AgentSample sample : batch.samples()) {
            byOwner.getOrDefault(sample.owner(), nobody).samples.add(sample);
        }
        return byRequest;
    }

    /** A request's later executions are those of its redirects. */
    private void learnTemplates(Map<Long, Sent> ended, Map<Long, TraceBuilder> byRequest) {
        ended.forEach((number, one) -> byRequest.getOrDefault(number, new TraceBuilder()).executions.stream()
                .min(Comparator.comparingLong(Wire.Execution::getStartNanos))
                .ifPresent(first -> served.learn(one.request, first.getUseCase())));
    }

    /** Compares each trace with the client's clock. Before a route falls back, the background gets another look. */
    private void check(Map<Long, Sent> ended, Map<Long, TraceBuilder> byRequest, OutsideWork unowned) {
        // While a request is stuck, its work would be taken for the background.
        boolean mayLook = stuckRequests.isEmpty() && stuckThreads.isEmpty();
        for (Map.Entry<Long, Sent> entry : ended.entrySet()) {
            Request request = entry.getValue().request;
            Exchange exchange = entry.getValue().exchange;
            if (exchange == null) {
                continue;
            }
            TraceBuilder trace = byRequest.get(entry.getKey());
            List<Wire.Execution> executions = trace == null ? List.of() : trace.executions;
            OutsideWork.Check check = unowned.check(executions, exchange);
            if (mayLook && fallback.hangsOn(request, check, entry.getValue().alone)) {
                mayLook = false;
                lookAtBackground();
                check = unowned.check(executions, exchange);
            }
            fallback.note(request, check, entry.getValue().alone);
        }
        if (mayLook && !knowsBackground && fallback.appliesToAny()) {
            lookAtBackground();
        }
    }

    private void lookAtBackground() {
        if (knowsBackground) {
            learnIdleStacks();
        } else {
            learnBackground(IDLE_WATCH);
        }
    }

    /** A request that had no window, as it was sent before its route fell back, can still be given the samples. */
    private void addUnowned(long number, Sent one, Map<Long, TraceBuilder> byRequest, OutsideWork unowned) {
        Wire.Execution window = one.window;
        TraceBuilder trace = byRequest.get(number);
        if (window != null) {
            uncountedWindows += window.getCountsLost() ? 1 : 0;
            trace = byRequest.computeIfAbsent(number, absent -> new TraceBuilder());
            trace.addWindow(background.subtractFrom(window));
            trace.unowned.addAll(unowned.between(window.getStartNanos(), window.getEndNanos()));
            trace.unowned.removeIf(sample -> one.ignoredThreads.contains(sample.thread()));
        } else if (trace != null && one.alone) {
            for (Wire.Execution execution : trace.executions) {
                trace.unowned.addAll(unowned.between(execution.getStartNanos(), execution.getEndNanos()));
            }
            trace.unowned.removeIf(sample -> stuckThreads.contains(sample.thread()));
        }
    }
}
