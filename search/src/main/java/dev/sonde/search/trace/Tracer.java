package dev.sonde.search.trace;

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
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * Gets a trace for each numbered request. It measures windows, for which requests must go one at a time, until the
 * agent has shown that it recognises the server.
 */
public final class Tracer {
    private static final long WALL_INTERVAL_NANOS = 2_000_000;

    /** No shorter than the kernel's tick, at which CPU timers fire. */
    private static final long CPU_INTERVAL_NANOS = 4_000_000;

    private static final long ALLOC_INTERVAL_BYTES = 128 << 10;

    /** Long enough to learn what an idle server does. */
    public static final Duration IDLE_WATCH = Duration.ofMillis(700);

    private static final long SETTLE_NANOS = 2_000_000;

    private record Window(long request, Wire.Execution measured, Set<Long> ignoredThreads) {}

    private final AgentSession agent;
    private IdleBackground background;
    private final NavigableMap<Long, Window> windows = new TreeMap<>();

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
        // A short look may not sample every thread that waits.
        agent.stacks(0).stream()
                .filter(thread -> !stuckThreads.contains(thread.getThread()))
                .forEach(thread -> background.learn(agent.code().stack(thread)));
    }

    /** The agent has moved to a new JVM, whose threads and methods have other numbers. */
    public void followRestart() {
        windows.clear();
        stuckRequests.clear();
        stuckThreads.clear();
        background = new IdleBackground(agent.code());
        learnBackground(recognised ? Duration.ZERO : IDLE_WATCH);
    }

    /** A server's thread works on a little after its answer, which must not reach the next request's window. */
    public void settle() {
        if (!recognised) {
            LockSupport.parkNanos(SETTLE_NANOS);
        }
    }

    public void beforeRequest() {
        if (!recognised) {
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

    public void afterRequest(long request) {
        uncollected++;
        if (!recognised) {
            Wire.Execution measured = agent.mark(stuckThreads);
            uncountedWindows += measured.getCountsLost() ? 1 : 0;
            windows.put(measured.getStartNanos(), new Window(request, measured, Set.copyOf(stuckThreads)));
        }
    }

    /** Where a request that timed out is now. From here on, its work is charged to no other request. */
    public Stack stuck(long request) {
        List<Wire.ThreadStack> own = agent.stacks(request);
        if (recognised || !own.isEmpty()) {
            stuckRequests.add(request);
            return deepest(own);
        }
        List<Wire.ThreadStack> busy = busyThreads().stream()
                .filter(thread -> !stuckThreads.contains(thread.getThread()))
                .toList();
        busy.forEach(thread -> stuckThreads.add(thread.getThread()));
        return deepest(busy);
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
        Map<Long, TraceBuilder> byRequest = batch.executions().isEmpty() ? fromWindows(batch) : fromExecutions(batch);
        recognised |= !batch.executions().isEmpty();
        uncountedWindows = recognised ? 0 : uncountedWindows;
        adjustBatchSize(batch.report().getTracesPercent());
        windows.clear();
        Map<Long, RequestTrace> traces = new HashMap<>();
        if (!batch.report().getSamplesLostCause().isEmpty()) {
            // Without their samples, these requests would seem to spend no time in any method.
            return traces;
        }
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

    private Map<Long, TraceBuilder> fromWindows(Batch batch) {
        Map<Long, TraceBuilder> byRequest = new HashMap<>();
        for (Window window : windows.values()) {
            TraceBuilder builder = new TraceBuilder();
            builder.executions.add(background.subtractFrom(window.measured));
            byRequest.put(window.request, builder);
        }
        for (AgentSample sample : batch.samples()) {
            Map.Entry<Long, Window> before = windows.floorEntry(sample.timeNanos());
            Window window = before == null ? null : before.getValue();
            TraceBuilder builder = window == null ? null : byRequest.get(window.request);
            if (window != null
                    && builder != null
                    && sample.timeNanos() <= window.measured.getEndNanos()
                    && !window.ignoredThreads.contains(sample.thread())
                    && !background.explains(sample.thread(), sample.stack())) {
                builder.samples.add(sample.until(window.measured.getEndNanos()));
            }
        }
        return byRequest;
    }
}
