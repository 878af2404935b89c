package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.LearnedSecrets;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.UserVariables;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;

/** Sends requests to one origin over shared connections and at a shared rate. Safe for many threads. */
public final class TrafficClient implements AutoCloseable {
    public static final double UNLIMITED_RATE = Double.POSITIVE_INFINITY;

    private final SharedClientState shared;

    private final Map<Integer, User> keptUsers = new ConcurrentHashMap<>();
    private final ExecutorService userThreads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sonde-user");
        thread.setDaemon(true);
        return thread;
    });
    private User afterSetup;
    private Reset reset = Reset.never();

    public TrafficClient(Policy policy, Duration timeout, double requestsPerSecond, Map<String, String> environment) {
        this(policy, timeout, requestsPerSecond, environment, SessionPlan.NONE);
    }

    /** Takes the values of placeholders from {@code environment}. Connects to the origin only to send a request. */
    public TrafficClient(
            Policy policy,
            Duration timeout,
            double requestsPerSecond,
            Map<String, String> environment,
            SessionPlan plan) {
        if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new InputException(Setting.TIMEOUT + " must be above zero and at most a day, such as 10s.");
        }
        if (Double.isNaN(requestsPerSecond) || requestsPerSecond <= 0) {
            throw new InputException(
                    Setting.RATE + " must be above zero: it is in requests a second, such as 20 or 0.5.");
        }
        if (!isAddressable(policy.origin())) {
            throw new InputException("Java's HTTP client does not accept the host name "
                    + policy.origin().host() + ". Give " + Setting.URL + " the host's IP address.");
        }
        Transport transport = new Transport(new RateLimiter(requestsPerSecond, System::nanoTime));
        this.shared = new SharedClientState(
                policy,
                transport,
                timeout,
                plan,
                new UserVariables(environment, plan),
                new AttemptHistory(),
                new LearnedSecrets());
        this.afterSetup = User.anonymous(shared);
    }

    /** Refuses unless the placeholders of all these requests can be filled. Call it before sending any. */
    public void check(Collection<Request> requests) {
        shared.variables().check(requests);
    }

    /**
     * Sends the requests once, in order, under {@link Policy#forSetup}. Later users start with the cookies received.
     *
     * @throws TargetException at the first one that gets no answer, or a status of 400 or more
     */
    public void setUp(List<Request> requests) throws InterruptedException {
        check(requests);
        keptUsers.clear();
        afterSetup = User.anonymous(shared);
        afterSetup.sendAll(requests, "setup");
    }

    /**
     * Logs each account in once, so that a wrong password shows before anything is measured.
     *
     * @throws TargetException if a login fails
     */
    public void tryLogins() throws InterruptedException {
        for (int account = 0; account < shared.plan().accounts(); account++) {
            user(account).logIn();
        }
    }

    /** The first user of a trial. */
    public User newUser() {
        return user(0);
    }

    /** The user at this place in a trial, from 0: a new one, unless logins are kept. Sends nothing. */
    public User user(int index) {
        return shared.plan().keepLogins()
                ? keptUsers.computeIfAbsent(index, afterSetup::successor)
                : afterSetup.successor(index);
    }

    /** Sends the requests of a reset as the first user, logged in, under the rules of a setup. */
    public void sendReset(List<Request> requests) throws InterruptedException {
        User user = user(0);
        user.logIn();
        user.sendAll(requests, "reset");
    }

    /** Sets what puts the server's state back between trials. */
    public void resetWith(Reset hook) {
        reset = hook;
    }

    public Reset reset() {
        return reset;
    }

    /** Sentences on logins that were renewed, and on tokens and values that could not be had. */
    public List<String> warnings() {
        return shared.history().warnings();
    }

    /** The cookies and tokens that the users have been handed or have sent. */
    public List<String> learnedSecrets() {
        return shared.secrets().values();
    }

    /** Runs each sequence as a user of its own, all at once. {@code traceIds} is called from the users' threads. */
    public ConcurrentRun run(List<List<Request>> users, LongSupplier traceIds) throws InterruptedException {
        List<Callable<List<Exchange>>> tasks = new ArrayList<>();
        reset.beforeTrial();
        for (List<Request> sequence : users) {
            User user = user(tasks.size());
            // All log in first, so that no login competes with a timed request.
            user.logIn();
            tasks.add(() -> walk(user, sequence, traceIds));
        }
        List<List<Exchange>> exchanges = new ArrayList<>();

        for (Future<List<Exchange>> user : userThreads.invokeAll(tasks)) {
            try {
                exchanges.add(user.get());

            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            }
        }
        return new ConcurrentRun(exchanges);
    }

    /** Every request on the wire so far: setup, redirects and the JDK's own retries too. */
    public long requestsSent() {
        return shared.transport().sent();
    }

    /** How long the rate, or a 429, would hold back a request that was sent now. */
    public long nanosUntilTurn() {
        return shared.transport().nanosUntilTurn();
    }

    /** How many answers were 429, each of which slowed this client down. */
    public long throttled() {
        return shared.transport().throttled();
    }

    public Policy policy() {
        return shared.policy();
    }

    public Duration timeout() {
        return shared.timeout();
    }

    @Override
    public void close() {
        userThreads.shutdownNow();
        shared.transport().close();
    }

    private static List<Exchange> walk(User user, List<Request> sequence, LongSupplier traceIds)
            throws InterruptedException {
        List<Exchange> exchanges = new ArrayList<>();
        for (Request request : sequence) {
            Exchange exchange = user.send(request, traceIds.getAsLong());
            exchanges.add(exchange);
            if (!exchange.letsUserGoOn()) {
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
