package dev.sonde.http.session;

import dev.sonde.http.request.NamedValues;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The login in a recording.
 *
 * @param steps the requests that make it, in order
 * @param all those, with the failed and later attempts and the visits to the login page
 */
record RecordedLogin(List<Request> steps, Set<Request> all) {
    private static final Pattern LOGIN_ROUTE = Pattern.compile(
            "(?i)/(sessions?|auth|authenticate|authentication|tokens?|j_(spring_)?security_check|login_check)/?$");
    private static final Pattern OTHER_ROUTE =
            Pattern.compile("(?i)regist|sign[-_]?up|join|password|reset|change|(users?|accounts?)(/\\d+)?/?$");

    static Optional<RecordedLogin> in(List<RecordedExchange> entries) {
        List<RecordedExchange> attempts =
                entries.stream().filter(RecordedLogin::isAttempt).toList();
        return attempts.stream().filter(RecordedLogin::succeeded).findFirst().map(login -> {
            List<Request> steps = stepsBefore(entries.subList(0, entries.indexOf(login)), login);
            steps.add(login.request());
            Set<Request> all = new HashSet<>();
            attempts.forEach(attempt -> all.add(attempt.request()));
            steps.stream().filter(Request::isWrite).forEach(all::add);
            entries.stream()
                    .filter(entry -> SessionNames.isLoginPage(entry.path()) || handsOutNewId(entry, steps))
                    .forEach(entry -> all.add(entry.request()));
            return new RecordedLogin(steps, all);
        });
    }

    /** Sent again, the page that starts a session in the URL would take the user out of the one that is logged in. */
    private static boolean handsOutNewId(RecordedExchange entry, List<Request> steps) {
        return steps.contains(entry.request())
                && !PageTokens.of(entry.answer()).sessionIds().isEmpty();
    }

    private static boolean isAttempt(RecordedExchange entry) {
        Request request = entry.request();
        if (!request.isWrite()
                || NamedValues.of(request).stream()
                                .filter(named -> SessionNames.isPassword(named.getKey()))
                                .count()
                        != 1) {
            return false;
        }
        if (isLoginRoute(entry.path())) {
            return true;
        }
        HttpAnswer answer = entry.answer();
        return !OTHER_ROUTE.matcher(entry.path()).find()
                && (!answer.cookies().isEmpty() || Bearer.in(answer).isPresent());
    }

    private static boolean isLoginRoute(String path) {
        return SessionNames.isLoginPage(path) || LOGIN_ROUTE.matcher(path).find();
    }

    private static boolean succeeded(RecordedExchange attempt) {
        HttpAnswer answer = attempt.answer();
        return answer.status() < 400
                && !answer.asksForPassword()
                && answer.header("Location")
                        .map(SessionNames::pathOf)
                        .filter(SessionNames::isLoginPage)
                        .isEmpty();
    }

    /** The page that began the session, the form, and earlier steps such as one that asks for the name alone. */
    private static List<Request> stepsBefore(List<RecordedExchange> earlier, RecordedExchange login) {
        String referer =
                login.request().header("Referer").map(SessionNames::pathOf).orElse("");
        Set<Integer> steps = new TreeSet<>();
        int form = -1;
        int tokenPage = -1;
        boolean begun = false;
        for (int i = 0; i < earlier.size(); i++) {
            RecordedExchange entry = earlier.get(i);
            HttpAnswer answer = entry.answer();
            if (entry.request().isWrite()) {
                if (SessionNames.isLoginPage(entry.path()) && !isAttempt(entry) && answer.status() < 400) {
                    steps.add(i);
                }
            } else if (answer.status() / 100 == 2) {
                PageTokens tokens = PageTokens.of(answer);
                if (!begun && !tokens.sessionIds().isEmpty()) {
                    begun = true;
                    steps.add(i);
                }
                if (!tokens.csrf().isEmpty()
                        || answer.cookies().keySet().stream().anyMatch(Tokens::isTokenCookie)) {
                    tokenPage = i;
                }
                if (entry.path().equals(referer) || SessionNames.isLoginPage(entry.path())) {
                    form = i;
                }
            }
        }
        steps.addAll(List.of(form, tokenPage));
        steps.remove(-1);
        return new ArrayList<>(steps.stream().map(i -> earlier.get(i).request()).toList());
    }
}
