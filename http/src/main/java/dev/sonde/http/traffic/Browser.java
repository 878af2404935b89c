package dev.sonde.http.traffic;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.HttpAnswer;
import dev.sonde.http.text.Url;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One user's cookies, and the following of redirects. */
record Browser(Transport transport, Origin origin, Duration timeout, CookieJar jar) {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /**
     * An exchange, with the answer of each redirect, the path of the last request, and why the policy refused the next,
     * if it did.
     */
    record Visit(Exchange exchange, List<HttpAnswer> answers, String lastPath, Optional<String> unfollowed) {}

    Browser copy() {
        return new Browser(transport, origin, timeout, jar.copy());
    }

    /** The cookies that the server has set, by name. */
    Map<String, String> cookies() {
        return jar.values();
    }

    /** Follows the redirects that the policy allows; any other redirect is the answer. One timeout covers them all. */
    Visit send(Request filled, Policy policy, long traceId) throws InterruptedException {
        Request hop = filled;
        List<HttpAnswer> answers = new ArrayList<>();
        long nanos = 0;
        int sent = 0;
        for (int redirects = 0; ; redirects++) {
            Transport.Reply reply = transport.send(outgoing(hop, traceId), timeout.toNanos() - nanos);
            Exchange last = reply.exchange();
            nanos += last.nanos();
            sent += last.sent();
            answers.add(reply.answer());
            for (String cookie : reply.setCookies()) {
                jar.store(cookie, cookiePath(hop));
            }
            Optional<Request> next = redirects < MAX_REDIRECTS ? redirect(hop, reply.answer()) : Optional.empty();
            Optional<String> refusal = next.flatMap(policy::refusal).map(Dropped::why);
            if (next.isEmpty() || refusal.isPresent()) {
                Exchange whole = new Exchange(last.outcome(), last.status(), nanos, last.failure(), sent);
                return new Visit(whole, answers, hop.parsedUrl().path(), refusal);
            }
            hop = next.get();
        }
    }

    private OutgoingRequest outgoing(Request request, long traceId) {
        Url url = request.parsedUrl();
        List<Header> headers = new ArrayList<>(request.headers());
        headers.removeIf(header -> header.is("Cookie"));
        List<String> recorded = request.headers().stream()
                .filter(h -> h.is("Cookie"))
                .map(Header::value)
                .toList();
        Header cookie = new Header("Cookie", jar.header(cookiePath(request), recorded));
        if (!cookie.value().isEmpty() && cookie.hasLegalValue()) {
            headers.add(cookie);
        }
        if (!url.userInfo().isEmpty() && request.header("Authorization").isEmpty()) {
            String login = Url.decode(url.userInfo());
            headers.add(new Header("Authorization", Header.basic(login.contains(":") ? login : login + ":")));
        }
        if (traceId != 0) {
            headers.add(new Header(Header.TRACE, Long.toString(traceId)));
        }
        return new OutgoingRequest(uri(url), request, headers);
    }

    /** The only place where an address is made, and it takes host and port from the policy's origin alone. */
    private URI uri(Url url) {
        return URI.create(origin + url.encodedTarget());
    }

    private static String cookiePath(Request request) {
        return new Url("", "", request.parsedUrl().path()).encodedTarget();
    }

    private Optional<Request> redirect(Request from, HttpAnswer answer) {
        int status = answer.status();
        if (!REDIRECTS.contains(status)) {
            return Optional.empty();
        }
        return answer.header("Location")
                .flatMap(location -> resolve(from.parsedUrl(), location))
                .filter(url -> Origin.of(url).filter(origin::isSameAs).isPresent())
                .map(url -> new Url(url.origin(), from.parsedUrl().userInfo(), url.target()))
                .map(url -> redirected(from, url.toString(), status));
    }

    private Optional<Url> resolve(Url base, String location) {
        if (location.startsWith("//")) {
            return Url.parse(origin.scheme() + ":" + location);
        }
        if (location.matches("(?s)[A-Za-z][A-Za-z0-9+.-]*:.*")) {
            return Url.parse(location);
        }
        String path = base.path();
        String prefix = location.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
        return Url.parse(location.startsWith("/") ? location : prefix + location)
                .flatMap(url -> Url.parse(uri(url).normalize().toString()));
    }

    /** As browsers do: 303 turns any method but HEAD into GET, and 301 and 302 turn a POST. */
    private static Request redirected(Request from, String url, int status) {
        boolean becomesGet = status == 303
                ? !from.method().equals("HEAD")
                : status < 303 && from.method().equals("POST");
        if (!becomesGet) {
            return new Request(from.method(), url, from.headers(), from.body()).withHttp2(from.http2());
        }
        return new Request("GET", url, from.headers(), Body.EMPTY)
                .withHttp2(from.http2())
                .withoutHeaders(header -> header.name().toLowerCase(Locale.ROOT).startsWith("content-"));
    }
}
