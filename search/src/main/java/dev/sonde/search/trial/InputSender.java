package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.http.traffic.RequestDelivery;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.http.traffic.User;
import dev.sonde.search.trace.Tracer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Sends one input's requests: the users side by side, or in turn where the tracer needs that. Only the sending happens
 * on other threads, so the calling thread alone talks to the agent and stays free to give up.
 */
final class InputSender implements AutoCloseable {
    private static final long POLL_NANOS = 100_000_000;

    private final TrafficClient client;
    private final Tracer tracer;

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sonde-sender");
        thread.setDaemon(true);
        return thread;
    });
    private long lastNumber;

    /** The count of requests after the last measured one. A higher count means that a login or the like came between. */
    private long sentAfterLast;

    InputSender(TrafficClient client, Tracer tracer) {
        this.client = client;
        this.tracer = tracer;
    }

    /** One step of a user that has finished: a request with its result, or only the preparations for a request. */
    private record Turn(int user, RequestDelivery delivery, Optional<PendingTrial.Result> result) {}

    /** {@code keepWaiting} is asked often; once it says no, requests in flight are abandoned. */
    void send(PendingTrial pending, Budget budget, BooleanSupplier keepWaiting) throws InterruptedException {
        List<User> users = IntStream.range(0, pending.input().users().size())
                .mapToObj(client::user)
                .toList();
        if (!logIn(users, budget, keepWaiting)) {
            pending.cutShort();
            return;
        }
        CompletionService<Turn> turns = new ExecutorCompletionService<>(threads);
        Deque<Turn> ready = new ArrayDeque<>();
        for (int user = 0; user < users.size(); user++) {
            queueNext(pending, user, users.get(user), ready);
        }
        int inFlight = 0;
        boolean inWindow = false;
        while (inFlight > 0 || !ready.isEmpty()) {
            if (!keepWaiting.getAsBoolean()) {
                pending.cutShort();
                return;
            }
            long waitNanos = POLL_NANOS;
            boolean needsWindow = !ready.isEmpty()
                    && tracer.needsWindow(pending.peek(ready.element().user()));
            if (!ready.isEmpty() && (inFlight == 0 || !(inWindow || needsWindow))) {
                if (budget.exhausted(inFlight).isPresent()) {
                    pending.cutShort();
                    ready.clear();
                    continue;
                }
                // Wait for the rate limit here, where the budget can end the wait and no request is being measured.
                waitNanos = Math.min(POLL_NANOS, client.nanosUntilTurn());
                if (waitNanos == 0) {
                    start(pending, ready.remove(), turns);
                    inFlight++;
                    inWindow = needsWindow;
                    continue;
                }
            }
            Future<Turn> ended = turns.poll(waitNanos, TimeUnit.NANOSECONDS);
            if (ended != null) {
                inFlight--;
                Turn turn = result(ended);
                turn.result().ifPresent(result -> tracer.afterRequest(result.number(), result.exchange()));
                if (turn.delivery().isOver()) {
                    if (note(pending, turn.result().orElseThrow())) {
                        queueNext(pending, turn.user(), users.get(turn.user()), ready);
                    }
                } else {
                    turn.result().ifPresent(refused -> pending.takeBack(turn.user()));
                    ready.addFirst(turn);
                }
            }
        }
    }

    /** All log in before anyone's first request, and outside every window. False if the budget ended or the search was interrupted. */
    private boolean logIn(List<User> users, Budget budget, BooleanSupplier keepWaiting) throws InterruptedException {
        for (User user : users) {
            if (!user.isLoggedIn()) {
                if (budget.exhausted(0).isPresent()) {
                    return false;
                }
                CompletionService<User> login = new ExecutorCompletionService<>(threads);
                Future<User> done = login.submit(() -> {
                    user.logIn();
                    return user;
                });
                while (login.poll(POLL_NANOS, TimeUnit.NANOSECONDS) == null) {
                    if (!keepWaiting.getAsBoolean()) {
                        done.cancel(true);
                        return false;
                    }
                }
                result(done);
            }
        }
        return true;
    }

    private static void queueNext(PendingTrial pending, int index, User user, Deque<Turn> ready) {
        if (pending.hasNext(index)) {
            ready.add(new Turn(index, user.begin(pending.peek(index)), Optional.empty()));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands the future back.
    private void start(PendingTrial pending, Turn last, CompletionService<Turn> turns) {
        int user = last.user();
        RequestDelivery delivery = last.delivery();
        if (!delivery.isPrepared()) {
            turns.submit(() -> {
                delivery.prepare();
                return new Turn(user, delivery, Optional.empty());
            });
            return;
        }
        long number = ++lastNumber;
        if (client.requestsSent() != sentAfterLast) {
            tracer.settleBefore(pending.peek(user));
        }
        tracer.beforeRequest(number, pending.peek(user));
        Request request = pending.next(user);
        turns.submit(() -> new Turn(
                user, delivery, Optional.of(new PendingTrial.Result(user, request, number, delivery.send(number)))));
    }

    /** Whether the user can go on. */
    private boolean note(PendingTrial pending, PendingTrial.Result result) {
        sentAfterLast = client.requestsSent();
        boolean goesOn = pending.add(result);
        if (result.exchange().outcome() == Exchange.Outcome.TIMED_OUT) {
            pending.stuckAt(result.request(), tracer.stuck(result.number()));
        }
        return goesOn;
    }

    private static <T> T result(Future<T> done) throws InterruptedException {
        try {
            return done.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
