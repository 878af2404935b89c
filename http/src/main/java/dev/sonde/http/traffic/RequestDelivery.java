package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.ExtractionRule;
import dev.sonde.http.session.HttpAnswer;
import dev.sonde.http.session.LearnedSecrets;
import dev.sonde.http.session.SessionNames;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.SessionValues;
import dev.sonde.http.traffic.Browser.Visit;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Delivers one request: call {@link #prepare} unless it is prepared, then {@link #send}, and repeat until {@link
 * #isOver}. A refused request is sent again at most once with a new CSRF token, and once with a new login.
 */
public final class RequestDelivery {
    /** How long a chain of requests may be, each sent only for a value that the next needs. */
    private static final int MAX_DEPTH = 4;

    /** Laravel's status for a bad token. */
    private static final int PAGE_EXPIRED = 419;

    enum Purpose {
        MEASURED,
        LOGIN,
        SETUP
    }

    private enum Remedy {
        NONE,
        TOKEN,
        LOGIN
    }

    private final User user;
    private final Request request;
    private final Purpose purpose;
    private final int depth;
    private final SessionPlan plan;
    private final AttemptHistory history;
    private final Set<Remedy> tried = EnumSet.noneOf(Remedy.class);
    private Remedy due = Remedy.NONE;
    private String refusal = "";
    private Optional<Request> filled = Optional.empty();
    private List<String> unknown = List.of();
    private boolean mayRenew;
    private boolean over;

    RequestDelivery(User user, Request request, Purpose purpose, int depth) {
        this.user = user;
        this.request = request;
        this.purpose = purpose;
        this.depth = depth;
        this.plan = user.shared.plan();
        this.history = user.shared.history();
        policy().refusal(request).ifPresent(refused -> {
            throw new IllegalArgumentException(request + ": " + refused.why());
        });
        if (plan.rules().isEmpty() && !request.isWrite() && !SessionValues.takesCsrf(request)) {
            fill();
        }
    }

    public boolean isPrepared() {
        return filled.isPresent();
    }

    /** Whether the last answer is final, so that the request will not be sent again. */
    public boolean isOver() {
        return over;
    }

    /** Reads earlier answers, and sends whatever it takes to have a login, a token and the values. None of it is timed. */
    public void prepare() throws InterruptedException {
        if (due == Remedy.LOGIN) {
            user.logInAgain();
        }
        for (ExtractionRule rule : user.sessionValues().missing(request)) {
            fetch(rule);
        }
        if (due == Remedy.TOKEN) {
            user.sessionValues().forgetCsrf();
        }
        boolean takesToken = SessionValues.takesCsrf(request)
                || (mayNeedToken() && (purpose == Purpose.LOGIN || history.writesNeedToken()));
        if (due == Remedy.TOKEN
                || (takesToken
                        && !user.sessionValues()
                                .hasCsrfFor(request, user.browser().cookies()))) {
            new TokenPages(user, request, purpose == Purpose.LOGIN).fetch();
        }
        fill();
    }

    /** One timed sending, which carries {@code traceId} unless that is 0. */
    public Exchange send(long traceId) throws InterruptedException {
        return visit(traceId).exchange();
    }

    Visit run(long traceId) throws InterruptedException {
        while (true) {
            if (!isPrepared()) {
                prepare();
            }
            Visit visit = visit(traceId);
            if (over) {
                return visit;
            }
        }
    }

    /** A gRPC server has no pages that could hand out a CSRF token. */
    private boolean mayNeedToken() {
        return request.isWrite() && !request.isGrpc();
    }

    private Policy policy() {
        return purpose == Purpose.MEASURED
                ? user.shared.policy()
                : user.shared.policy().forSetup();
    }

    private void fill() {
        unknown = plan.rules().isEmpty() ? List.of() : user.sessionValues().unknown(request);
        Request whole =
                user.sessionValues().fill(policy().aim(request), user.browser().cookies());
        policy().namedChange(whole).ifPresent(refused -> {
            throw new InputException(
                    "With its headers and placeholders filled, " + request.label() + " " + refused.why() + ".");
        });
        boolean mustBeRead = purpose != Purpose.MEASURED || !plan.rules().isEmpty();
        // A browser also offers encodings that the JDK cannot undo.
        filled = Optional.of(whole.withHeaderValues(header -> mustBeRead && header.is("Accept-Encoding")
                ? (header.value().contains("gzip") ? "gzip" : "identity")
                : header.value()));
    }

    private void fetch(ExtractionRule rule) throws InterruptedException {
        String what = "value " + rule.name();
        Optional<Request> source =
                rule.source().filter(one -> user.shared.policy().refusal(one).isEmpty());
        if (source.isPresent() && depth < MAX_DEPTH && lacks(rule) && history.isWorthTrying(what)) {
            user.sessionValues().await(rule);
            new RequestDelivery(user, source.get(), purpose, depth + 1).run(0);
            history.tried(what, !lacks(rule));
        }
        if (lacks(rule) && purpose == Purpose.MEASURED) {
            history.missed(rule);
        }
    }

    private boolean lacks(ExtractionRule rule) {
        return user.sessionValues().missing(request).contains(rule);
    }

    private Visit visit(long traceId) throws InterruptedException {
        if (!unknown.isEmpty() && request.mayChangeData()) {
            return withhold();
        }
        Visit visit = user.browser().send(filled.orElseThrow(), policy(), traceId);
        noticeSecrets(filled.orElseThrow(), visit);
        filled = Optional.empty();
        visit.unfollowed().ifPresent(why -> history.unfollowed(request, why));
        if (purpose == Purpose.LOGIN && request.isWrite()) {
            // Frameworks change the token at a login, against session fixation.
            user.sessionValues().forgetCsrf();
        }
        // The answer to /orders/ in place of /orders/7 holds the ids of other records.
        if (unknown.isEmpty()) {
            user.sessionValues().notice(request, visit.answers());
        }
        due = remedyFor(visit);
        tried.add(due);
        over = due == Remedy.NONE;
        return visit;
    }

    private void noticeSecrets(Request sent, Visit visit) {
        LearnedSecrets secrets = user.shared.secrets();
        visit.answers().forEach(secrets::noticeCookies);
        secrets.addAll(user.browser().cookies().values());
        user.sessionValues().reportSecrets(sent, secrets);
        if (purpose != Purpose.MEASURED) {
            visit.answers().forEach(secrets::noticeAll);
        }
    }

    /** With an empty or stale id, a write would change another record, or all of them. */
    private Visit withhold() {
        over = true;
        history.withheld(request);
        String why = "no answer held " + String.join(", ", unknown);
        return new Visit(
                new Exchange(Exchange.Outcome.WITHHELD, 0, 0, why, 0),
                List.of(HttpAnswer.none()),
                "",
                Optional.empty());
    }

    private Remedy remedyFor(Visit visit) {
        int status = visit.exchange().status();
        boolean mayLogIn = plan.logsIn() && user.isLoggedIn() && purpose != Purpose.LOGIN;
        boolean expired = mayLogIn && (status == 401 || isSentToLogin(visit));
        boolean forbidden = purpose != Purpose.LOGIN && (status == 403 || status == PAGE_EXPIRED);
        if (!expired && !forbidden) {
            accepted(status);
            return Remedy.NONE;
        }
        if (refusal.isEmpty()) {
            refusal = request.route() + " " + status;
            mayRenew = history.mayRenewFor(request, refusal);
        }
        if (mayRenew) {
            if (forbidden && mayNeedToken() && !tried.contains(Remedy.TOKEN)) {
                return Remedy.TOKEN;
            }
            if (mayLogIn && !tried.contains(Remedy.LOGIN) && (expired || history.hasWorked(request))) {
                return Remedy.LOGIN;
            }
        }
        if (!tried.isEmpty()) {
            history.tried(refusal, false);
            history.stillRefused(request);
        }
        return Remedy.NONE;
    }

    private void accepted(int status) {
        if (status > 0 && status < 400) {
            history.worked(request);
        }
        if (due != Remedy.NONE) {
            history.tried(refusal, true);
            if (due == Remedy.LOGIN) {
                history.renewedLogin();
            } else {
                history.tokenHelped();
            }
        }
    }

    private boolean isSentToLogin(Visit visit) {
        return !plan.isLoginPage(SessionNames.pathOf(request.url()))
                && visit.answers().stream()
                        .filter(answer -> answer.status() / 100 == 3)
                        .flatMap(answer -> answer.header("Location").stream())
                        .anyMatch(location -> plan.isLoginPage(SessionNames.pathOf(location)));
    }
}
