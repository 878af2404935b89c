package dev.sonde.search;

import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.PendingTrial;
import dev.sonde.search.trial.SearchTarget;
import dev.sonde.search.trial.TrialRunner;
import dev.sonde.search.trial.TrialSupervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server, its agent and a clock, in one thread and without sockets. A handler says what each request costs, and the
 * clock moves on by that much. Every trial has new users, and they run side by side without slowing one another.
 */
public final class SimulatedServer implements SearchTarget {
    public static final double TIMEOUT_MILLIS = 10_000;

    /** Each request takes up to this much longer than its handler says, where there is noise. */
    private static final double JITTER = 0.2;

    private static final double PAUSE_CHANCE = 0.005;
    private static final double PAUSE_MILLIS = 40;

    public final List<Request> sent = new ArrayList<>();
    /** A minute, for tests of a single phase. A whole search makes its own. */
    public final Budget budget;

    private final Consumer<SimulatedExecution> handler;
    private final SimulatedCode code = new SimulatedCode();
    private final Map<Long, RequestTrace> uncollected = new HashMap<>();
    private final Random random;
    private final boolean noisy;
    private long nowNanos;
    private long stuckUntilNanos;
    private boolean dead;

    /** Answers in exactly the time given for a request and those that its user sent before. Nothing is counted. */
    public SimulatedServer(ToDoubleBiFunction<Request, List<Request>> millis) {
        this(one -> one.elapse(millis.applyAsDouble(one.request, one.before)), 0, false);
    }

    private SimulatedServer(Consumer<SimulatedExecution> handler, long seed, boolean noisy) {
        this.handler = handler;
        this.random = new Random(seed);
        this.noisy = noisy;
        this.budget = new Budget(Duration.ofSeconds(60), Long.MAX_VALUE, this::nanoTime, sent::size);
    }

    /** Times vary from run to run, and now and then a request meets a pause. */
    public static SimulatedServer withNoise(long seed, Consumer<SimulatedExecution> handler) {
        return new SimulatedServer(handler, seed, true);
    }

    public static String parameter(Request request, String name) {
        Matcher value = Pattern.compile("[?&]" + name + "=([^&]*)").matcher(request.url());
        return value.find() ? Url.decode(value.group(1)) : "";
    }

    public long nanoTime() {
        return nowNanos;
    }

    /** Runs trials within {@link #budget}. */
    public TrialRunner trials() {
        return new TrialSupervisor(this, budget, () -> true);
    }

    @Override
    public void send(PendingTrial trial, Budget limits, BooleanSupplier keepWaiting) {
        long start = nowNanos;
        long end = start;
        for (int user = 0; user < trial.input().users().size(); user++) {
            nowNanos = start;
            List<Request> before = new ArrayList<>();
            for (boolean goesOn = true; goesOn && trial.hasNext(user); ) {
                if (!keepWaiting.getAsBoolean() || limits.exhausted(0).isPresent()) {
                    trial.cutShort();
                    break;
                }
                Request request = trial.next(user);
                Exchange exchange = answer(request, List.copyOf(before), trial);
                goesOn = trial.add(new PendingTrial.Result(user, request, sent.size(), exchange));
                before.add(request);
            }
            end = Math.max(end, nowNanos);
        }
        nowNanos = end;
    }

    private Exchange answer(Request request, List<Request> before, PendingTrial trial) {
        sent.add(request);
        SimulatedExecution execution = new SimulatedExecution(request, before, code);
        handler.accept(execution);
        dead |= execution.killsServer;
        if (dead) {
            return new Exchange(Exchange.Outcome.FAILED, 0, 0, "connection refused", 1);
        }
        if (noisy) {
            execution.disturb(1 + JITTER * random.nextDouble(), random.nextDouble() < PAUSE_CHANCE ? PAUSE_MILLIS : 0);
        }
        double millis = Math.min(TIMEOUT_MILLIS, execution.millis());
        long nanos = (long) (millis * 1e6);
        uncollected.put((long) sent.size(), execution.trace(millis, random));
        nowNanos += nanos;
        if (millis < TIMEOUT_MILLIS) {
            return new Exchange(Exchange.Outcome.ANSWERED, execution.status, nanos, "", 1);
        }
        stuckUntilNanos = nowNanos + (long) (Math.min(1e9, execution.millis() - millis) * 1e6);
        trial.stuckAt(request, execution.longestStack());
        return new Exchange(Exchange.Outcome.TIMED_OUT, 0, nanos, "timed out", 1);
    }

    @Override
    public Map<Long, RequestTrace> collect() {
        if (dead) {
            throw new TargetException("The simulated JVM has ended.");
        }
        Map<Long, RequestTrace> traces = Map.copyOf(uncollected);
        uncollected.clear();
        return traces;
    }

    @Override
    public void learnBackground(Duration length) {
        pause(length);
    }

    @Override
    public void reset(BooleanSupplier maySend) {}

    @Override
    public boolean restartIsDue() {
        return false;
    }

    @Override
    public boolean isCrowded() {
        return false;
    }

    @Override
    public boolean hasStuckWork() {
        return nowNanos < stuckUntilNanos;
    }

    @Override
    public void pause(Duration length) {
        nowNanos += length.toNanos();
    }

    @Override
    public boolean recognised() {
        return true;
    }

    @Override
    public IncludedCode code() {
        return code.included;
    }

    @Override
    public boolean allows(Request request) {
        return true;
    }

    @Override
    public Duration timeout() {
        return Duration.ofMillis((long) TIMEOUT_MILLIS);
    }

    @Override
    public long requestsSent() {
        return sent.size();
    }

    @Override
    public Problems problems() {
        return new Problems("", 0, List.of(), 0, List.of(), List.of(), List.of());
    }

    @Override
    public String url() {
        return "";
    }

    @Override
    public void close() {}
}
