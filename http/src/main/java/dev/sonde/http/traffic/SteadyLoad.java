package dev.sonde.http.traffic;

import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Has some users send the same requests round and round, each waiting for its answers, until it is closed. */
public final class SteadyLoad implements AutoCloseable {
    /** So many requests are tried one by one before the load begins. */
    private static final int TRIED_FIRST = 20;

    private static final int FAILURES_OF_A_DEAD_SERVER = 30;

    private final List<Request> requests;
    private final List<Thread> threads = new ArrayList<>();

    /** They are not sent again, since each may leave a thread of the server stuck. */
    private final Set<Request> timedOut = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    private SteadyLoad(List<Request> requests) {
        this.requests = requests;
    }

    /** Logs the users in first. Unless errors are allowed, it refuses a server that turns most requests away. */
    public static SteadyLoad start(TrafficClient client, List<Request> requests, int count, boolean allowErrors)
            throws InterruptedException {
        SteadyLoad load = new SteadyLoad(requests);
        List<User> users = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            users.add(client.user(i));
            users.get(i).logIn();
        }
        List<Map.Entry<Request, Exchange>> first = new ArrayList<>();
        for (Request request : requests.stream().distinct().limit(TRIED_FIRST).toList()) {
            first.add(Map.entry(request, load.send(users.get(0), request)));
        }
        if (!allowErrors) {
            ErrorPages.refuse(first);
        }
        for (User user : users) {
            Thread thread = new Thread(() -> load.keepSending(user), "sonde-load");
            thread.setDaemon(true);
            load.threads.add(thread);
            thread.start();
        }
        return load;
    }

    private Exchange send(User user, Request request) throws InterruptedException {
        Exchange exchange = user.send(request, 0);
        if (exchange.outcome() == Exchange.Outcome.TIMED_OUT) {
            timedOut.add(request);
        }
        return exchange;
    }

    private void keepSending(User user) {
        try {
            int failuresInARow = 0;
            while (!closed && !timedOut.containsAll(requests)) {
                for (int i = 0; i < requests.size() && !closed; i++) {
                    if (!timedOut.contains(requests.get(i))) {
                        boolean failed = send(user, requests.get(i)).outcome() == Exchange.Outcome.FAILED;
                        failuresInARow = failed ? failuresInARow + 1 : 0;
                    }
                    if (failuresInARow == FAILURES_OF_A_DEAD_SERVER) {
                        throw new TargetException("The server has stopped answering.");
                    }
                }
            }
        } catch (InterruptedException byClosing) {
            // The load is over.
        } catch (RuntimeException e) {
            failure = closed ? failure : e;
        }
    }

    /** Why a user gave up, if one did. */
    public @Nullable RuntimeException failure() {
        return failure;
    }

    public List<String> warnings() {
        return timedOut.stream()
                .map(request -> request.label() + " timed out, and was not sent again.")
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
    }
}
