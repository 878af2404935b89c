package dev.sonde.http.session;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.NamedValues;
import dev.sonde.http.request.Request;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How users come by what their requests need.
 *
 * @param logins a sequence for each account, which users take in turn; or none
 * @param tokenPages pages that are known to hand out a CSRF token
 * @param headers set on every request; each {@code ${NAME}} in them is a placeholder
 * @param keepLogins whether a user goes on to the next trial with its cookies and values
 */
public record SessionPlan(
        List<List<Request>> logins,
        List<ExtractionRule> rules,
        List<Request> tokenPages,
        List<Header> headers,
        Optional<TokenSource> tokenSource,
        boolean keepLogins) {
    public static final SessionPlan NONE =
            new SessionPlan(List.of(), List.of(), List.of(), List.of(), Optional.empty(), false);

    private static final Pattern OF_A_LOGIN = Pattern.compile(Secrets.PREFIX + "(COOKIE|AUTHORIZATION)(__\\d+)?");

    public boolean logsIn() {
        return accounts() > 0;
    }

    public int accounts() {
        return Math.max(logins.size(), tokenSource.isPresent() ? 1 : 0);
    }

    public List<Request> login(int user) {
        return logins.isEmpty() ? List.of() : logins.get(user % logins.size());
    }

    /** Whether it sends a password where a login does. The route alone does not tell, since it may be /graphql. */
    public boolean repeatsLogin(Request request) {
        return logins.stream()
                        .flatMap(List::stream)
                        .anyMatch(step -> ExtractionRule.sameRoute(step, request) && sendsPassword(step))
                && sendsPassword(request);
    }

    private static boolean sendsPassword(Request request) {
        return NamedValues.of(request).stream().anyMatch(named -> SessionNames.isPassword(named.getKey()));
    }

    /** Whether a redirect to this path asks the user to log in. */
    public boolean isLoginPage(String path) {
        return SessionNames.isLoginPage(path)
                || logins.stream()
                        .flatMap(List::stream)
                        .anyMatch(step -> step.isWrite()
                                && !path.equals("/")
                                && SessionNames.pathOf(step.url()).equals(path));
    }

    /** Whether the placeholder gets its value while requests are sent, so that the environment need not have it. */
    public boolean supplies(String name) {
        if (name.equals(UserVariables.USER_NUMBER)
                || rules.stream().anyMatch(rule -> rule.name().equals(name))) {
            return true;
        }
        return name.startsWith(Secrets.PREFIX)
                && (SessionNames.isCsrf(name)
                        || (logsIn()
                                && (SessionNames.isSessionId(name)
                                        || OF_A_LOGIN.matcher(name).matches())));
    }

    /** The request without the headers that this plan sets anyway. Cookies add up, and so stay. */
    public Request withoutOwnHeaders(Request request) {
        return request.withoutHeaders(
                given -> !given.is("Cookie") && headers.stream().anyMatch(own -> own.is(given.name())));
    }
}
