package dev.sonde.search.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.search.request.Body;
import dev.sonde.search.request.Header;
import dev.sonde.search.request.Placeholders;
import dev.sonde.search.request.Request;
import dev.sonde.search.request.Url;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** One visitor with cookies of its own, who sends one request at a time. */
public final class User {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Transport transport;
    private final Policy policy;
    private final Placeholders placeholders;
    private final Duration timeout;
    private final CookieJar cookies;

    User(Transport transport, Policy policy, Placeholders placeholders, Duration timeout, CookieJar cookies) {
        this.transport = transport;
        this.policy = policy;
        this.placeholders = placeholders;
        this.timeout = timeout;
        this.cookies = cookies;
    }

    /**
     * Sends a request and follows the redirects that the policy allows; any other redirect is the answer. One timeout
     * covers them all.
     *
     * @param traceId sent as the header {@value Header#TRACE}, unless it is 0
     * @throws IllegalArgumentException if the policy refuses the request, which a {@link Pool} rules out
     */
    public Exchange send(Request request, long traceId) throws InterruptedException {
        policy.refusal(request).ifPresent(refused -> {
            throw new IllegalArgumentException(request + ": " + refused.why());
        });
        Request hop = placeholders.fill(policy.aim(request));
        long nanos = 0;
        int sent = 0;
        for (int redirects = 0; ; redirects++) {
            Transport.Reply reply =
                    transport.send(head(hop, traceId), hop.method(), hop.body(), timeout.toNanos() - nanos);
            Exchange last = reply.exchange();
            nanos += last.nanos();
            sent += last.sent();
            for (String cookie : reply.headers().allValues("Set-Cookie")) {
                cookies.store(cookie, cookiePath(hop));
            }
            Optional<Request> next = redirects < MAX_REDIRECTS ? redirect(hop, reply) : Optional.empty();
            if (next.isEmpty()) {
                return new Exchange(last.outcome(), last.status(), nanos, last.failure(), sent);
            }
            hop = next.get();
        }
    }

    private HttpRequest.Builder head(Request request, long traceId) {
        Url url = request.parsedUrl();
        HttpRequest.Builder head = HttpRequest.newBuilder(uri(url));
        request.headers().stream().filter(h -> !h.is("Cookie")).forEach(h -> head.header(h.name(), h.value()));
        List<String> recorded = request.headers().stream()
                .filter(h -> h.is("Cookie"))
                .map(Header::value)
                .toList();
        Header cookie = new Header("Cookie", cookies.header(cookiePath(request), recorded));
        if (!cookie.value().isEmpty() && cookie.hasLegalValue()) {
            head.header(cookie.name(), cookie.value());
        }
        if (!url.userInfo().isEmpty() && request.header("Authorization").isEmpty()) {
            String login = Url.decode(url.userInfo());
            byte[] pair = (login.contains(":") ? login : login + ":").getBytes(UTF_8);
            head.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        }
        if (traceId != 0) {
            head.header(Header.TRACE, Long.toString(traceId));
        }
        return head;
    }

    /** The only place where an address is made, and it takes host and port from the policy alone. */
    private URI uri(Url url) {
        return URI.create(policy.origin() + url.encodedTarget());
    }

    private static String cookiePath(Request request) {
        return new Url("", "", request.parsedUrl().path()).encodedTarget();
    }

    private Optional<Request> redirect(Request from, Transport.Reply reply) {
        int status = reply.exchange().status();
        if (!REDIRECTS.contains(status)) {
            return Optional.empty();
        }
        return reply.headers()
                .firstValue("Location")
                .flatMap(location -> resolve(from.parsedUrl(), location))
                .filter(url -> Origin.of(url).filter(policy.origin()::isSameAs).isPresent())
                .map(url -> new Url(url.origin(), from.parsedUrl().userInfo(), url.target()))
                .map(url -> redirected(from, url.toString(), status))
                .filter(next -> policy.refusal(next).isEmpty());
    }

    private Optional<Url> resolve(Url base, String location) {
        if (location.startsWith("//")) {
            return Url.parse(policy.origin().scheme() + ":" + location);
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
            return new Request(from.method(), url, from.headers(), from.body());
        }
        List<Header> headers = from.headers().stream()
                .filter(header -> !header.name().toLowerCase(Locale.ROOT).startsWith("content-"))
                .toList();
        return new Request("GET", url, headers, Body.EMPTY);
    }
}
