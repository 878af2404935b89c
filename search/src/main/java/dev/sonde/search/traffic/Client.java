package dev.sonde.search.traffic;

import dev.sonde.core.InputException;
import dev.sonde.core.TargetException;
import dev.sonde.search.request.Placeholders;
import dev.sonde.search.request.Request;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;

/** Sends requests to one origin over shared connections and at a shared rate. Safe for many threads. */
public final class Client implements AutoCloseable {
    public static final double UNLIMITED_RATE = Double.POSITIVE_INFINITY;

    private final Policy policy;
    private final Duration timeout;
    private final Placeholders placeholders;
    private final Transport transport;
    private final CookieJar startingCookies = new CookieJar();
    private final ExecutorService userThreads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sonde-user");
        thread.setDaemon(true);
        return thread;
    });

    /** Takes the values of placeholders from {@code environment}. Connects to the origin only to send a request. */
    public Client(Policy policy, Duration timeout, double requestsPerSecond, Map<String, String> environment) {
        if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new InputException("--timeout must be above zero and at most a day, such as 10s.");
        }
        if (Double.isNaN(requestsPerSecond) || requestsPerSecond <= 0) {
            throw new InputException("--rate must be above zero: it is in requests a second, such as 20 or 0.5.");
        }
        if (!isAddressable(policy.origin())) {
            throw new InputException("Java's HTTP client does not accept the host name "
                    + policy.origin().host() + ". Give --url the host's IP address.");
        }
        this.policy = policy;
        this.timeout = timeout;
        this.placeholders = new Placeholders(environment);
        this.transport = new Transport(new Pace(requestsPerSecond, System::nanoTime));
    }

    /** Refuses unless the placeholders of all these requests can be filled. Call it before sending any. */
    public void check(Collection<Request> requests) {
        placeholders.check(requests);
    }

    /**
     * Sends the requests once, in order, under {@link Policy#forSetup}. Later users start with the cookies received.
     *
     * @throws TargetException at the first one that gets no answer, or a status of 400 or more
     */
    public void setUp(List<Request> requests) throws InterruptedException {
        Policy rules = policy.forSetup();
        for (Request request : requests) {
            rules.refusal(request).ifPresent(refused -> {
                throw new InputException("The setup request " + request + " is " + refused.why() + ".");
            });
        }
        check(requests);
        User user = new User(transport, rules, placeholders, timeout, startingCookies);
        for (int i = 0; i < requests.size(); i++) {
            Exchange exchange = user.send(requests.get(i), 0);
            if (!exchange.answered() || exchange.status() >= 400) {
                throw new TargetException("Setup request " + (i + 1) + " of " + requests.size() + ", "
                        + requests.get(i).label() + ", failed: "
                        + (exchange.answered() ? "status " + exchange.status() : exchange.failure())
                        + ". Check the --setup file, and the server at " + policy.origin() + ".");
            }
        }
    }

    /** A user who has the cookies of the setup and no others. Cheap. */
    public User newUser() {
        return new User(transport, policy, placeholders, timeout, startingCookies.copy());
    }

    /** Runs each sequence as a new user, all at once. {@code traceIds} is called from the users' threads. */
    public Run run(List<List<Request>> users, LongSupplier traceIds) throws InterruptedException {
        List<Callable<List<Exchange>>> tasks = new ArrayList<>();
        users.forEach(sequence -> tasks.add(() -> walk(sequence, traceIds)));
        List<List<Exchange>> exchanges = new ArrayList<>();
        long slowest = 0;
        for (Future<List<Exchange>> user : userThreads.invokeAll(tasks)) {
            try {
                exchanges.add(user.get());
                slowest = Math.max(
                        slowest, user.get().stream().mapToLong(Exchange::nanos).sum());
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            }
        }
        return new Run(exchanges, slowest);
    }

    /** Every request on the wire so far: setup, redirects and the JDK's own retries too. */
    public long requestsSent() {
        return transport.sent();
    }

    /** How long the rate, or a 429, would hold back a request that was sent now. */
    public long nanosUntilTurn() {
        return transport.nanosUntilTurn();
    }

    /** How many answers were 429, each of which slowed this client down. */
    public long throttled() {
        return transport.throttled();
    }

    public Policy policy() {
        return policy;
    }

    public Duration timeout() {
        return timeout;
    }

    @Override
    public void close() {
        userThreads.shutdownNow();
        transport.close();
    }

    private List<Exchange> walk(List<Request> sequence, LongSupplier traceIds) throws InterruptedException {
        User user = newUser();
        List<Exchange> exchanges = new ArrayList<>();
        for (Request request : sequence) {
            Exchange exchange = user.send(request, traceIds.getAsLong());
            exchanges.add(exchange);
            if (!exchange.answered()) {
                break;
            }
        }
        return exchanges;
    }

    private static boolean isAddressable(Origin origin) {
        try {
            return URI.create(origin.toString()).getHost() != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
