package dev.sonde.benchmarks.cost;

import java.util.List;

/** What the agent does on the host's threads, in the order of removal: no part needs an earlier one. */
enum RemovablePart {
    COUNTS("Counting calls in a slice", "fleet/Executions.draw"),
    STOPWATCHES("Timing sockets, files and parks", "track/LibraryMetrics.enter"),
    STATEMENTS("Statements", "track/Statements.enter", "track/Statements.execute"),
    TASKS("Following work across threads", "track/TaskHooks.enter", "track/VirtualThreads.enter"),
    REQUESTS("Requests: their routes, latency and spans", "track/InboundRequests.enter", "track/NettyRequests.enter");

    final String label;

    /** Methods of {@code dev.sonde.agent} that return null or nothing when they have nothing to do. */
    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    final List<String> methods;

    RemovablePart(String label, String... methods) {
        this.label = label;
        this.methods = List.of(methods);
    }
}
