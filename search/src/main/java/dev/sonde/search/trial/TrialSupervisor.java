package dev.sonde.search.trial;

import dev.sonde.common.TargetException;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Stack;
import dev.sonde.search.trace.RequestTrace;
import java.time.Duration;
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
public final class TrialSupervisor implements TrialRunner {
    /** Traces are collected this often, which bounds what a dying target takes with it. */
    private static final long COLLECT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long STUCK_GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final Duration POLL = Duration.ofMillis(50);

    /** A server that fails this many trials in a row has stopped serving, though its JVM lives. */
    private static final int FAILURES_OF_A_DEAD_SERVER = 30;

    /** The target has died, or stopped serving, with this input in flight. */
    public record Death(String cause, SavedInput inFlight) {}

    /** A request that got no answer in time, where it was then, and the trial that led to it. */
    public record Timeout(Request request, Stack stack, Trial trial) {}

    private final SearchTarget target;
    private final Budget budget;

    private final DriftDetector drift = new DriftDetector();
    private final BooleanSupplier keepGoing;
    private final List<Timeout> timeouts = new ArrayList<>();
    private final Set<Request> timedOut = new HashSet<>();
    private SavedInput lastSent = new SavedInput(List.of());
    private int failuresInARow;
    private boolean interrupted;
    private boolean leftRunning;
    private @Nullable Death death;

    /** {@code keepGoing} is asked several times a second, and says no when the user wants to stop. */
    public TrialSupervisor(SearchTarget target, Budget budget, BooleanSupplier keepGoing) {
        this.target = target;
        this.budget = budget;
        this.keepGoing = keepGoing;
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
        List<PendingTrial> uncollected = new ArrayList<>();
        try {
            long collectedAt = budget.elapsedNanos();
            for (Input input : inputs) {
                if (ending().isPresent()) {
                    break;
                }
                if (input.requests().stream().anyMatch(timedOut::contains)) {
                    continue;
                }
                if (target.restartIsDue()) {
                    finish(uncollected, target.collect(), trials);
                }
                target.reset(() -> ending().isEmpty());
                PendingTrial pending = new PendingTrial(input);
                uncollected.add(pending);
                send(pending);
                // A failure may be the target's death, and the agent's silence is the quickest proof of that.
                boolean eventful = pending.hasFailure() || !pending.stuck.isEmpty();
                if (eventful || target.isCrowded() || budget.elapsedNanos() - collectedAt > COLLECT_NANOS) {
                    finish(uncollected, target.collect(), trials);
                    collectedAt = budget.elapsedNanos();
                }
                if (!pending.stuck.isEmpty()) {
                    awaitStuckWork();
                    if (untilTimeout) {
                        break;
                    }
                }
            }
            if (!uncollected.isEmpty()) {
                finish(uncollected, target.collect(), trials);
            }
        } catch (TargetException e) {
            death = new Death(String.valueOf(e.getMessage()), lastSent);
            uncollected.stream().filter(PendingTrial::hasFailure).forEach(PendingTrial::cutShort);
            finish(uncollected, Map.of(), trials);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        return trials;
    }

    private void send(PendingTrial pending) throws InterruptedException {
        try {
            target.send(pending, budget, () -> !isInterrupted());
        } finally {
            SavedInput sent = pending.asSent();
            // A JVM that is going down may refuse later inputs before it is gone; the first to fail is the suspect.
            if (failuresInARow == 0 && !sent.requests().stream().allMatch(List::isEmpty)) {
                lastSent = sent;
            }
        }
        failuresInARow = pending.hasFailure() ? failuresInARow + 1 : 0;
        if (failuresInARow >= FAILURES_OF_A_DEAD_SERVER) {
            throw new TargetException("The server has stopped answering.");
        }
    }

    private void finish(List<PendingTrial> uncollected, Map<Long, RequestTrace> traces, List<Trial> trials) {
        for (PendingTrial pending : uncollected) {
            Trial trial = pending.trial(traces, target::withTemplate);
            trials.add(trial);

            drift.add(trial);
            pending.stuck.forEach((request, stack) -> {
                timedOut.add(request);
                timeouts.add(new Timeout(request, stack, trial));
            });
        }
        uncollected.clear();
    }

    /** Work that a timeout left running would take processors and locks from the next requests. */
    private void awaitStuckWork() throws InterruptedException {
        long until = budget.elapsedNanos() + STUCK_GRACE_NANOS;
        while (target.hasStuckWork()) {
            if (budget.elapsedNanos() > until || ending().isPresent()) {
                leftRunning = true;
                return;
            }
            target.pause(POLL);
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

    /** A sentence on an input whose work grows from run to run, if there is one. */
    public Optional<String> driftWarning() {
        return drift.warning();
    }

    public Optional<Death> death() {
        return Optional.ofNullable(death);
    }
}
