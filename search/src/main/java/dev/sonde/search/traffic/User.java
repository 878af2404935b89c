package dev.sonde.search.traffic;

import dev.sonde.core.InputException;
import dev.sonde.core.TargetException;
import dev.sonde.search.request.Header;
import dev.sonde.search.request.Request;
import dev.sonde.search.session.Answer;
import dev.sonde.search.session.Bearer;
import dev.sonde.search.session.TokenSource;
import dev.sonde.search.session.Wallet;
import dev.sonde.search.traffic.Browser.Visit;
import java.util.List;
import java.util.Optional;

/** One visitor with a login, cookies and tokens of its own, who sends one request at a time. */
public final class User {
    /** For a login that got no answer, a 429 or a 5xx. A refused password is never sent twice. */
    private static final int LOGIN_TRIES = 3;

    final Site site;
    final int index;
    private Browser browser;
    private Wallet wallet;
    private boolean loggedIn;

    private User(Site site, int index, Browser browser, Wallet wallet) {
        this.site = site;
        this.index = index;
        this.browser = browser;
        this.wallet = wallet;
        this.loggedIn = !site.plan().logsIn();
    }

    static User anonymous(Site site) {
        return new User(site, 0, site.newBrowser(), new Wallet(site.variables(), 0));
    }

    /** A new user with this one's values, and with its session too unless users have logins of their own. */
    User heir(int otherIndex) {
        boolean sameSession = site.plan().logins().isEmpty();
        return new User(
                site,
                otherIndex,
                sameSession ? browser.copy() : site.newBrowser(),
                wallet.copyFor(otherIndex, sameSession));
    }

    Browser browser() {
        return browser;
    }

    Wallet wallet() {
        return wallet;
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
    public Errand begin(Request request) {
        return new Errand(this, request, Errand.Purpose.MEASURED, 0);
    }

    public boolean isLoggedIn() {
        return loggedIn;
    }

    /** Does nothing if the user is logged in, or has no login. A {@link TargetException} if it fails. */
    public void logIn() throws InterruptedException {
        for (int tries = 1; !loggedIn; tries++) {
            fetchBearer();
            Optional<Failure> failure = walk(site.plan().login(index), Errand.Purpose.LOGIN, "login");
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
        site.plan().tokenSource().ifPresent(source -> source.refused(index));
        dropSession();
        logIn();
    }

    /** Sends the requests of the file of --setup or --reset; a {@link TargetException} at the first that fails. */
    void sendAll(List<Request> requests, String flag) throws InterruptedException {
        if (!requests.isEmpty()) {
            fetchBearer();
        }
        Optional<Failure> failure = walk(requests, Errand.Purpose.SETUP, flag);
        if (failure.isPresent()) {
            throw new TargetException(failure.get().message());
        }
    }

    private void dropSession() {
        loggedIn = false;
        if (!site.plan().logins().isEmpty()) {
            browser = site.newBrowser();
            wallet = wallet.copyFor(index, false);
        }
    }

    private void fetchBearer() throws InterruptedException {
        Optional<TokenSource> source = site.plan().tokenSource();
        if (source.isPresent()) {
            wallet.setBearer(source.get().token(index));
        }
    }

    private record Failure(String message, boolean mayPass) {}

    private Optional<Failure> walk(List<Request> steps, Errand.Purpose purpose, String what)
            throws InterruptedException {
        for (Request step : steps) {
            site.policy().forSetup().refusal(step).ifPresent(refused -> {
                throw new InputException("The " + what + " request " + step + " is " + refused.why() + ".");
            });
        }
        for (int i = 0; i < steps.size(); i++) {
            Request step = steps.get(i);
            Visit visit = new Errand(this, step, purpose, 0).run(0);
            Exchange exchange = visit.exchange();
            boolean logsIn = purpose == Errand.Purpose.LOGIN && step.isWrite();
            boolean lastWrite = steps.subList(i + 1, steps.size()).stream().noneMatch(Request::isWrite);
            String why = exchange.status() >= 400 ? "status " + exchange.status() : exchange.failure();
            if (why.isEmpty() && logsIn && lastWrite && showsLoginForm(visit)) {
                why = "the login form came back";
            }
            if (!why.isEmpty()) {
                return Optional.of(new Failure(
                        "The " + what + "'s request " + (i + 1) + " of " + steps.size() + ", " + step.label()
                                + ", failed: " + why + ". Check "
                                + (purpose == Errand.Purpose.LOGIN
                                        ? "the name and password"
                                        : "the --" + what + " file")
                                + ", and the server at " + site.policy().origin() + ".",
                        !exchange.letsUserGoOn() || exchange.status() == 429 || exchange.status() >= 500));
            }
            if (logsIn && site.plan().tokenSource().isEmpty()) {
                Bearer.in(visit.answers().get(0)).ifPresent(wallet::setBearer);
            }
            wallet.read();
        }
        return Optional.empty();
    }

    private boolean showsLoginForm(Visit visit) {
        Answer last = visit.answers().get(visit.answers().size() - 1);
        return site.plan().isLoginPage(visit.lastPath()) && last.asksForPassword();
    }
}
