package dev.sonde.search.trial;

import dev.sonde.common.TargetException;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trace.Tracer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs trials one after another, and copes with timeouts, a dying target and the user's wish to stop. */
public final class TrialSupervisor implements TrialRunner, AutoCloseable {
    /** Traces are collected this often, which bounds what a dying target takes with it. */
    private static final long COLLECT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long STUCK_GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long POLL_MILLIS = 50;

    /** A server that fails this many trials in a row has stopped serving, though its JVM lives. */
    private static final int FAILURES_OF_A_DEAD_SERVER = 30;

    /** The target has died, or stopped serving, with this input in flight. */
    public record Death(String cause, SavedInput inFlight) {}

    private final TrafficClient client;
    private final Tracer tracer;
    private final Budget budget;
    private final InputSender sender;
    private final Resets resets;
    private final Drift drift = new Drift();
    private final BooleanSupplier keepGoing;
    private final List<Timeout> timeouts = new ArrayList<>();
    private final Set<Request> timedOut = new HashSet<>();
    private SavedInput lastSent = new SavedInput(List.of());
    private int failuresInARow;
    private boolean interrupted;
    private boolean leftRunning;
    private @Nullable Death death;

    /** {@code keepGoing} is asked several times a second, and says no when the user wants to stop. */
    public TrialSupervisor(TrafficClient client, Tracer tracer, Budget budget, BooleanSupplier keepGoing) {
        this.client = client;
        this.tracer = tracer;
        this.budget = budget;
        this.keepGoing = keepGoing;
        this.sender = new InputSender(client, tracer, budget, () -> !isInterrupted());
        this.resets = new Resets(client, tracer, () -> ending().isEmpty());
    }

    private boolean isInterrupted() {
        interrupted = interrupted || !keepGoing.getAsBoolean();
        return interrupted;
    }

    @Override
    public List<Trial> run(List<Input> inputs) {
        return run(inputs, false);
    }

    @Override
    public List<Trial> runUntilTimeout(List<Input> inputs) {
        return run(inputs, true);
    }

    private List<Trial> run(List<Input> inputs, boolean untilTimeout) {
        List<Trial> trials = new ArrayList<>();
        List<PendingTrial> flights = new ArrayList<>();
        try {
            long collectedAt = budget.elapsedNanos();
            for (Input input : inputs) {
                if (ending().isPresent()) {
                    break;
                }
                if (input.requests().stream().anyMatch(timedOut::contains)) {
                    continue;
                }
                if (resets.restartIsDue()) {
                    land(flights, tracer.collect(), trials);
                }
                resets.beforeTrial();
                PendingTrial flight = new PendingTrial(input);
                flights.add(flight);
                fly(flight);
                // A failure may be the target's death, and the agent's silence is the quickest proof of that.
                boolean eventful = flight.hasFailure() || !flight.stuck.isEmpty();
                if (eventful || tracer.isCrowded() || budget.elapsedNanos() - collectedAt > COLLECT_NANOS) {
                    land(flights, tracer.collect(), trials);
                    collectedAt = budget.elapsedNanos();
                }
                if (!flight.stuck.isEmpty()) {
                    awaitStuckWork();
                    if (untilTimeout) {
                        break;
                    }
                }
            }
            if (!flights.isEmpty()) {
                land(flights, tracer.collect(), trials);
            }
        } catch (TargetException e) {
            death = new Death(String.valueOf(e.getMessage()), lastSent);
            flights.forEach(flight -> flight.complete &= !flight.hasFailure());
            land(flights, Map.of(), trials);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        return trials;
    }

    private void fly(PendingTrial flight) throws InterruptedException {
        try {
            sender.fly(flight);
        } finally {
            SavedInput sent = flight.asSent();
            // A JVM that is going down may refuse later inputs before it is gone; the first to fail is the suspect.
            if (failuresInARow == 0 && !sent.requests().stream().allMatch(List::isEmpty)) {
                lastSent = sent;
            }
        }
        failuresInARow = flight.hasFailure() ? failuresInARow + 1 : 0;
        if (failuresInARow >= FAILURES_OF_A_DEAD_SERVER) {
            throw new TargetException("The server has stopped answering.");
        }
    }

    private void land(List<PendingTrial> flights, Map<Long, RequestTrace> traces, List<Trial> trials) {
        for (PendingTrial flight : flights) {
            Trial trial = flight.trial(traces);
            trials.add(trial);
            resets.notice(trial);
            drift.add(trial);
            flight.stuck.forEach((request, stack) -> {
                timedOut.add(request);
                timeouts.add(new Timeout(request, stack, trial));
            });
        }
        flights.clear();
    }

    /** Work that a timeout left running would take processors and locks from the next requests. */
    private void awaitStuckWork() throws InterruptedException {
        long until = budget.elapsedNanos() + STUCK_GRACE_NANOS;
        while (tracer.hasStuckWork()) {
            if (budget.elapsedNanos() > until || ending().isPresent()) {
                leftRunning = true;
                return;
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    @Override
    public Optional<Ending> ending() {
        return cutShort().or(() -> budget.exhausted(0));
    }

    /** The reason, if any, why nothing more may be sent whatever the budget. */
    public Optional<Ending> cutShort() {
        if (death != null) {
            return Optional.of(Ending.TARGET_DIED);
        }
        return isInterrupted() ? Optional.of(Ending.INTERRUPTED) : Optional.empty();
    }

    @Override
    public boolean isBarred(Request request) {
        return timedOut.contains(request);
    }

    public List<Timeout> timeouts() {
        return List.copyOf(timeouts);
    }

    /** Whether the search had to go on beside a request that never ended. */
    public boolean leftRunning() {
        return leftRunning;
    }

    /** Sentences on logins, tokens and values, and on an input whose work drifts. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(client.warnings());
        drift.warning().ifPresent(warnings::add);
        return warnings;
    }

    /** The included classes of the JVM that runs now, and of those before a restart. */
    public IncludedCode code() {
        return tracer.code();
    }

    public Optional<Death> death() {
        return Optional.ofNullable(death);
    }

    @Override
    public void close() {
        sender.close();
    }
}
