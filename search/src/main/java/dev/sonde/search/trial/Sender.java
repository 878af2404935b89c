package dev.sonde.search.trial;

import dev.sonde.search.request.Request;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.traffic.Client;
import dev.sonde.search.traffic.Exchange;
import dev.sonde.search.traffic.User;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Sends one input's requests: the users side by side, or in turn where the tracer needs that. Only the sending happens
 * on other threads, so the calling thread alone talks to the agent and stays free to give up.
 */
final class Sender implements AutoCloseable {
    private static final long POLL_NANOS = 100_000_000;

    private final Client client;
    private final Tracer tracer;
    private final Budget budget;
    private final BooleanSupplier keepWaiting;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sonde-sender");
        thread.setDaemon(true);
        return thread;
    });
    private long lastNumber;

    /** {@code keepWaiting} is asked often; once it says no, requests in flight are abandoned. */
    Sender(Client client, Tracer tracer, Budget budget, BooleanSupplier keepWaiting) {
        this.client = client;
        this.tracer = tracer;
        this.budget = budget;
        this.keepWaiting = keepWaiting;
    }

    void fly(Flight flight) throws InterruptedException {
        CompletionService<Flight.Landed> landings = new ExecutorCompletionService<>(threads);
        List<User> users = new ArrayList<>();
        Queue<Integer> ready = new ArrayDeque<>();
        for (int user = 0; user < flight.input.users().size(); user++) {
            users.add(client.newUser());
            ready.add(user);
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
                    int user = ready.remove();
                    send(flight, user, users.get(user), landings);
                    inFlight++;
                    continue;
                }
            }
            Future<Flight.Landed> landing = landings.poll(waitNanos, TimeUnit.NANOSECONDS);
            if (landing != null) {
                inFlight--;
                Flight.Landed landed = land(flight, landing);
                if (landed.exchange().answered() && flight.hasNext(landed.user())) {
                    ready.add(landed.user());
                }
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands the future back.
    private void send(Flight flight, int index, User user, CompletionService<Flight.Landed> landings) {
        tracer.beforeRequest();
        Request request = flight.next(index);
        long number = ++lastNumber;
        landings.submit(() -> new Flight.Landed(index, request, number, user.send(request, number)));
    }

    private Flight.Landed land(Flight flight, Future<Flight.Landed> landing) throws InterruptedException {
        Flight.Landed landed;
        try {
            landed = landing.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
        flight.land(landed);
        tracer.afterRequest(landed.number());
        if (landed.exchange().outcome() == Exchange.Outcome.TIMED_OUT) {
            flight.stuck.putIfAbsent(landed.request(), tracer.stuck(landed.number()));
        }
        return landed;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
