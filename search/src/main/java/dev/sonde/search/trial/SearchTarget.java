package dev.sonde.search.trial;

import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * The server that a search measures: it takes requests, and tells afterwards what each one did. This is all that a
 * search knows of sockets and agents. {@link LiveTarget} is a real JVM, and tests put a simulation in its place. A
 * method throws {@link dev.sonde.common.TargetException} once the server has died.
 */
public interface SearchTarget extends AutoCloseable {
    /**
     * What has made the measurements less complete.
     *
     * @param samplerFailure why async-profiler did not start, or empty
     * @param throttled how many answers were 429
     * @param sessionWarnings sentences on logins, tokens and values
     * @param uncountedRequests how many requests the agent had no room to count
     * @param agentLosses sentences on what the agent dropped
     * @param unprobed the classes and methods that got no probes
     * @param routesInWindows a request of each route whose traces missed work, and which therefore went alone
     */
    record Problems(
            String samplerFailure,
            long throttled,
            List<String> sessionWarnings,
            long uncountedRequests,
            List<String> agentLosses,
            List<Wire.Skipped> unprobed,
            List<MaskedRequest> routesInWindows) {}

    /** Watches the server while nothing is sent, so that its background work is not charged to requests. */
    void learnBackground(Duration length);

    /** An equal request that knows the variables in its route's template, as far as the traces so far have told them. */
    default Request withTemplate(Request request) {
        return request;
    }

    /** Puts the server's state back, if that is due. {@code maySend} is asked before each request that this takes. */
    void reset(BooleanSupplier maySend) throws InterruptedException;

    /** Whether the next {@link #reset} restarts the server, which loses the traces that were not collected. */
    boolean restartIsDue();

    /** Sends the trial's requests and notes their answers in it, until the budget ends or {@code keepWaiting} says no. */
    void send(PendingTrial trial, Budget budget, BooleanSupplier keepWaiting) throws InterruptedException;

    /** Whether the traces should be collected before more requests are sent. */
    boolean isCrowded();

    /** The traces since the last call, by request number. Call it while no request is in flight. */
    Map<Long, RequestTrace> collect();

    /** Whether some request that timed out is still running. */
    boolean hasStuckWork();

    void pause(Duration length) throws InterruptedException;

    /** Whether each request has a trace of its own, and not merely a window of time. */
    boolean recognised();

    /** The included classes of the JVM that runs now, and of those before a restart. */
    IncludedCode code();

    /** Whether the traffic's rules let this request be sent. */
    boolean allows(Request request);

    Duration timeout();

    long requestsSent();

    Problems problems();

    /** The origin that requests go to. */
    String url();

    @Override
    void close();
}
