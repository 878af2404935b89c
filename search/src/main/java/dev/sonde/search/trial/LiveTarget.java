package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.http.traffic.User;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trace.Tracer;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A running JVM, reached through an HTTP client and its agent. Closing this leaves both open. */
public final class LiveTarget implements SearchTarget {
    private static final int MAX_WARM_UP_REQUESTS = 50;
    private static final int WARM_UP_PASSES = 2;
    private static final double QUICK_MILLIS = 100;

    private final TrafficClient client;
    private final AgentSession agent;
    private final Tracer tracer;
    private final InputSender sender;
    /** Sent after a restart, so that no trial pays for loading classes. Writes would undo the restart, so none is here. */
    private final Set<Request> warmUpRequests = new LinkedHashSet<>();

    /** The agent must be running {@link Tracer#plan}. */
    public LiveTarget(TrafficClient client, AgentSession agent) {
        this.client = client;
        this.agent = agent;
        this.tracer = new Tracer(agent);
        this.sender = new InputSender(client, tracer);
    }

    @Override
    public void learnBackground(Duration length) {
        tracer.learnBackground(length);
    }

    @Override
    public void reset(BooleanSupplier maySend) throws InterruptedException {
        boolean restarts = restartIsDue();
        client.reset().beforeTrial();
        if (restarts) {
            User user = client.newUser();
            for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
                for (Request request : warmUpRequests) {
                    if (maySend.getAsBoolean()) {
                        user.send(request, 0);
                    }
                }
            }
            tracer.followRestart();
        }
    }

    @Override
    public Request withTemplate(Request request) {
        return tracer.withTemplate(request);
    }

    @Override
    public boolean restartIsDue() {
        return client.reset().restartIsDue();
    }

    @Override
    public void send(PendingTrial trial, Budget budget, BooleanSupplier keepWaiting) throws InterruptedException {
        sender.send(trial, budget, keepWaiting);
        trial.results().forEach(one -> {
            boolean quick = one.exchange().answered() && one.exchange().millis() < QUICK_MILLIS;
            if (quick && !one.request().mayChangeData() && warmUpRequests.size() < MAX_WARM_UP_REQUESTS) {
                warmUpRequests.add(one.request());
            }
        });
    }

    @Override
    public boolean isCrowded() {
        return tracer.isCrowded();
    }

    @Override
    public Map<Long, RequestTrace> collect() {
        return tracer.collect();
    }

    @Override
    public boolean hasStuckWork() {
        return tracer.hasStuckWork();
    }

    @Override
    public void pause(Duration length) throws InterruptedException {
        Thread.sleep(length.toMillis());
    }

    @Override
    public boolean recognised() {
        return tracer.recognised();
    }

    @Override
    public IncludedCode code() {
        return agent.code();
    }

    @Override
    public boolean allows(Request request) {
        return client.policy().refusal(request).isEmpty();
    }

    @Override
    public Duration timeout() {
        return client.timeout();
    }

    @Override
    public long requestsSent() {
        return client.requestsSent();
    }

    @Override
    public Problems problems() {
        return new Problems(
                agent.started().getFallbackCause(),
                client.throttled(),
                client.warnings(),
                tracer.uncountedWindows(),
                agent.losses(),
                agent.skipped(),
                tracer.routesInWindows());
    }

    @Override
    public String url() {
        return client.policy().origin().toString();
    }

    @Override
    public void close() {
        sender.close();
    }
}
