package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.Bearer;
import dev.sonde.http.session.HttpAnswer;
import dev.sonde.http.session.SessionValues;
import dev.sonde.http.session.TokenSource;
import dev.sonde.http.traffic.Browser.Visit;
import java.util.List;
import java.util.Optional;

/** One visitor with a login, cookies and tokens of its own, who sends one request at a time. */
public final class User {
    /** For a login that got no answer, a 429 or a 5xx. A refused password is never sent twice. */
    private static final int LOGIN_TRIES = 3;

    final SharedClientState shared;
    final int index;
    private Browser browser;
    private SessionValues sessionValues;
    private boolean loggedIn;

    private User(SharedClientState shared, int index, Browser browser, SessionValues sessionValues) {
        this.shared = shared;
        this.index = index;
        this.browser = browser;
        this.sessionValues = sessionValues;
        this.loggedIn = !shared.plan().logsIn();
    }

    static User anonymous(SharedClientState shared) {
        return new User(shared, 0, shared.newBrowser(), new SessionValues(shared.variables(), 0));
    }

    /** A new user with this one's values, and with its session too unless users have logins of their own. */
    User successor(int otherIndex) {
        boolean sameSession = shared.plan().logins().isEmpty();
        return new User(
                shared,
                otherIndex,
                sameSession ? browser.copy() : shared.newBrowser(),
                sessionValues.copyFor(otherIndex, sameSession));
    }

    Browser browser() {
        return browser;
    }

    SessionValues sessionValues() {
        return sessionValues;
    }

    /**
     * Logs in if need be, fetches what the request lacks, sends it, and after a renewal sends it again. Only the last
     * sending is timed.
     *
     * @param traceId sent as the header {@value Header#TRACE}, unless it is 0
     * @throws IllegalArgumentException if the policy refuses the request, which a {@link Pool} rules out
     */
    public Exchange send(Request request, long traceId) throws InterruptedException {
        logIn();
        return begin(request).run(traceId).exchange();
    }

    /** {@link #send} step by step, for a caller that must keep the preparations apart. Log in first. */
    public RequestDelivery begin(Request request) {
        return new RequestDelivery(this, request, RequestDelivery.Purpose.MEASURED, 0);
    }

    public boolean isLoggedIn() {
        return loggedIn;
    }

    /** Does nothing if the user is logged in, or has no login. A {@link TargetException} if it fails. */
    public void logIn() throws InterruptedException {
        for (int tries = 1; !loggedIn; tries++) {
            fetchBearer();
            Optional<Failure> failure = walk(shared.plan().login(index), RequestDelivery.Purpose.LOGIN, "login");
            loggedIn = failure.isEmpty();
            if (failure.isPresent()) {
                if (!failure.get().mayPass() || tries == LOGIN_TRIES) {
                    throw new TargetException(failure.get().message());
                }
                dropSession();
            }
        }
    }

    void logInAgain() throws InterruptedException {
        shared.plan().tokenSource().ifPresent(source -> source.refused(index));
        dropSession();
        logIn();
    }

    /** Sends the requests of the file of --setup or --reset; a {@link TargetException} at the first that fails. */
    void sendAll(List<Request> requests, String what) throws InterruptedException {
        if (!requests.isEmpty()) {
            fetchBearer();
        }
        Optional<Failure> failure = walk(requests, RequestDelivery.Purpose.SETUP, what);
        if (failure.isPresent()) {
            throw new TargetException(failure.get().message());
        }
    }

    private void dropSession() {
        loggedIn = false;
        if (!shared.plan().logins().isEmpty()) {
            browser = shared.newBrowser();
            sessionValues = sessionValues.copyFor(index, false);
        }
    }

    private void fetchBearer() throws InterruptedException {
        Optional<TokenSource> source = shared.plan().tokenSource();
        if (source.isPresent()) {
            sessionValues.setBearer(source.get().token(index));
        }
    }

    private record Failure(String message, boolean mayPass) {}

    private Optional<Failure> walk(List<Request> steps, RequestDelivery.Purpose purpose, String what)
            throws InterruptedException {
        for (Request step : steps) {
            shared.policy().forSetup().refusal(step).ifPresent(refused -> {
                throw new InputException("The " + what + " request " + step + " is " + refused.why() + ".");
            });
        }
        for (int i = 0; i < steps.size(); i++) {
            Request step = steps.get(i);
            Visit visit = new RequestDelivery(this, step, purpose, 0).run(0);
            Exchange exchange = visit.exchange();
            boolean logsIn = purpose == RequestDelivery.Purpose.LOGIN && step.isWrite();
            boolean lastWrite = steps.subList(i + 1, steps.size()).stream().noneMatch(Request::isWrite);
            String why = exchange.status() >= 400 ? "status " + exchange.statusText() : exchange.failure();
            if (why.isEmpty() && logsIn && lastWrite && showsLoginForm(visit)) {
                why = "the login form came back";
            }
            if (!why.isEmpty()) {
                return Optional.of(new Failure(
                        "The " + what + "'s request " + (i + 1) + " of " + steps.size() + ", " + step.label()
                                + ", failed: " + why + ". Check "
                                + (purpose == RequestDelivery.Purpose.LOGIN
                                        ? "the name and password"
                                        : "the " + (what.equals("reset") ? Setting.RESET : Setting.SETUP) + " file")
                                + ", and the server at " + shared.policy().origin() + ".",
                        !exchange.letsUserGoOn() || exchange.status() == 429 || exchange.status() >= 500));
            }
            if (logsIn && shared.plan().tokenSource().isEmpty()) {
                Bearer.in(visit.answers().get(0)).ifPresent(sessionValues::setBearer);
            }
            sessionValues.read();
        }
        return Optional.empty();
    }

    private boolean showsLoginForm(Visit visit) {
        HttpAnswer last = visit.answers().get(visit.answers().size() - 1);
        return shared.plan().isLoginPage(visit.lastPath()) && last.asksForPassword();
    }
}
