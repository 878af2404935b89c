package dev.sonde.http.traffic;

import dev.sonde.http.request.Request;
import dev.sonde.http.session.SessionNames;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets a CSRF token for a request that comes without the page before it, from the pages likeliest to have one. */
record TokenPages(User user, Request request, boolean forLogin) {
    void fetch() throws InterruptedException {
        AttemptHistory history = user.shared.history();
        Policy policy = user.shared.policy();
        List<String> targets = new ArrayList<>(candidates());
        targets.sort(Comparator.comparing(target -> !history.hasHelped(key(target))));
        for (String target : targets) {
            Request page = page(target);
            if (policy.refusal(page).isEmpty() && history.isWorthTrying(key(target))) {
                boolean hadCookie = hasTokenFor(page);
                Request filled = user.sessionValues()
                        .fill(policy.aim(page), user.browser().cookies());
                user.sessionValues()
                        .notice(page, user.browser().send(filled, policy, 0).answers());
                boolean found = hasTokenFor(request);
                // A token in a cookie is second best for a form, but may be all that this server hands out.
                history.tried(key(target), found || (!hadCookie && hasTokenFor(page)));
                if (found) {
                    return;
                }
            }
        }
    }

    private boolean hasTokenFor(Request one) {
        return user.sessionValues().hasCsrfFor(one, user.browser().cookies());
    }

    private String key(String target) {
        return (forLogin ? "login token " : "token ") + target;
    }

    private List<String> candidates() {
        Optional<String> referer = request.header("Referer")
                .flatMap(Url::parse)
                .filter(url -> user.shared.policy().isOurs(Request.get(url.toString())))
                .map(Url::target);
        Stream<String> known = Stream.concat(
                        user.shared.plan().tokenPages().stream(),
                        user.shared.plan().login(user.index).stream().filter(step -> !step.isWrite()))
                .filter(page -> page.placeholders().isEmpty())
                .map(page -> page.parsedUrl().target());
        String own = request.parsedUrl().path();
        Stream<String> all = forLogin
                ? Stream.concat(referer.map(SessionNames::pathOf).stream(), Stream.of(own))
                : Stream.of(known, referer.stream(), Stream.of("/", own)).flatMap(part -> part);
        return all.distinct().toList();
    }

    /** It carries the request's own credentials, so that the token is for the same session. */
    private Request page(String target) {
        Url url = request.parsedUrl();
        return Request.get(new Url(url.origin(), url.userInfo(), target).toString())
                .withHeaders(request.headers())
                .withoutHeaders(header -> !header.name().matches("(?i)Cookie|Authorization|User-Agent"))
                .withHeader("Accept", "text/html, */*;q=0.8")
                .withPlaceholders(request.placeholders())
                .withHttp2(request.http2());
    }
}
