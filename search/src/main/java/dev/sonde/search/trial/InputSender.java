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
    private final Budget budget;
    private final BooleanSupplier keepWaiting;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sonde-sender");
        thread.setDaemon(true);
        return thread;
    });
    private long lastNumber;

    /** Where the client has sent more than this, a login or the like has gone between two measured requests. */
    private long sentWhenLanded;

    /** {@code keepWaiting} is asked often; once it says no, requests in flight are abandoned. */
    InputSender(TrafficClient client, Tracer tracer, Budget budget, BooleanSupplier keepWaiting) {
        this.client = client;
        this.tracer = tracer;
        this.budget = budget;
        this.keepWaiting = keepWaiting;
    }

    /** A user's turn that has ended: a request, or without one the preparations for it. */
    private record Turn(int user, RequestDelivery delivery, Optional<PendingTrial.Landed> landed) {}

    void fly(PendingTrial flight) throws InterruptedException {
        List<User> users = IntStream.range(0, flight.input.users().size())
                .mapToObj(client::user)
                .toList();
        if (!logIn(users)) {
            flight.complete = false;
            return;
        }
        CompletionService<Turn> turns = new ExecutorCompletionService<>(threads);
        Deque<Turn> ready = new ArrayDeque<>();
        for (int user = 0; user < users.size(); user++) {
            queueNext(flight, user, users.get(user), ready);
        }
        int atOnce = tracer.recognised() ? users.size() : 1;
        int inFlight = 0;
        while (inFlight > 0 || !ready.isEmpty()) {
            if (!keepWaiting.getAsBoolean()) {
                flight.complete = false;
                return;
            }
            long waitNanos = POLL_NANOS;
            if (inFlight < atOnce && !ready.isEmpty()) {
                if (budget.exhausted(inFlight).isPresent()) {
                    flight.complete = false;
                    ready.clear();
                    continue;
                }
                // The pace is waited out here, where the budget can end the wait and no window is open.
                waitNanos = Math.min(POLL_NANOS, client.nanosUntilTurn());
                if (waitNanos == 0) {
                    start(flight, ready.remove(), turns);
                    inFlight++;
                    continue;
                }
            }
            Future<Turn> ended = turns.poll(waitNanos, TimeUnit.NANOSECONDS);
            if (ended != null) {
                inFlight--;
                Turn turn = result(ended);
                turn.landed().ifPresent(landed -> tracer.afterRequest(landed.number()));
                if (turn.delivery().isOver()) {
                    if (land(flight, turn.landed().orElseThrow())) {
                        queueNext(flight, turn.user(), users.get(turn.user()), ready);
                    }
                } else {
                    turn.landed().ifPresent(refused -> flight.takeBack(turn.user()));
                    ready.addFirst(turn);
                }
            }
        }
    }

    /** All log in before anyone's first request, and outside every window. False if the user would not wait. */
    private boolean logIn(List<User> users) throws InterruptedException {
        for (User user : users) {
            if (!user.isLoggedIn()) {
                if (budget.exhausted(0).isPresent()) {
                    return false;
                }
                CompletionService<User> login = new ExecutorCompletionService<>(threads);
                Future<User> pending = login.submit(() -> {
                    user.logIn();
                    return user;
                });
                while (login.poll(POLL_NANOS, TimeUnit.NANOSECONDS) == null) {
                    if (!keepWaiting.getAsBoolean()) {
                        pending.cancel(true);
                        return false;
                    }
                }
                result(pending);
            }
        }
        return true;
    }

    private static void queueNext(PendingTrial flight, int index, User user, Deque<Turn> ready) {
        if (flight.hasNext(index)) {
            ready.add(new Turn(index, user.begin(flight.peek(index)), Optional.empty()));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands the future back.
    private void start(PendingTrial flight, Turn last, CompletionService<Turn> turns) {
        int user = last.user();
        RequestDelivery delivery = last.delivery();
        if (!delivery.isPrepared()) {
            turns.submit(() -> {
                delivery.prepare();
                return new Turn(user, delivery, Optional.empty());
            });
            return;
        }
        if (client.requestsSent() != sentWhenLanded) {
            tracer.settle();
        }
        tracer.beforeRequest();
        Request request = flight.next(user);
        long number = ++lastNumber;
        turns.submit(() -> new Turn(
                user, delivery, Optional.of(new PendingTrial.Landed(user, request, number, delivery.send(number)))));
    }

    /** Whether the user can go on. */
    private boolean land(PendingTrial flight, PendingTrial.Landed landed) {
        sentWhenLanded = client.requestsSent();
        flight.land(landed);
        if (landed.exchange().outcome() == Exchange.Outcome.TIMED_OUT) {
            flight.stuck.putIfAbsent(landed.request(), tracer.stuck(landed.number()));
        }
        return landed.exchange().letsUserGoOn();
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
