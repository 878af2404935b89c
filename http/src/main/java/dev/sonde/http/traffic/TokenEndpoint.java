package dev.sonde.http.traffic;

import static java.util.stream.Collectors.joining;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.Bearer;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.TokenSource;
import dev.sonde.http.session.UserVariables;
import dev.sonde.http.text.Url;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An OAuth 2 token endpoint. It gets none of the target's cookies or headers, and its redirects are not followed. */
public final class TokenEndpoint implements TokenSource.Issuer {
    private final Origin origin;
    private final Request request;
    private final UserVariables variables;
    private final Duration timeout;

    /**
     * @param url may hold {@code id:secret@} for Basic authentication
     * @param fields each {@code name=value}; the grant is {@code client_credentials} unless one says otherwise
     */
    public TokenEndpoint(String url, List<String> fields, Map<String, String> environment, Duration timeout) {
        Url parsed = Url.parse(url.strip())
                .filter(one -> !one.origin().isEmpty())
                .orElseThrow(() -> new InputException(
                        Setting.AUTH_URL + " is not an HTTP URL. Write it like https://id.example/oauth/token."));
        this.origin = Origin.parse(parsed.origin());
        if (!origin.isLoopback() && !origin.scheme().equals("https")) {
            throw new InputException(
                    Setting.AUTH_URL + " would send credentials to " + origin + " in the clear. Use https.");
        }
        List<String> all = new ArrayList<>(fields);
        if (all.stream().noneMatch(field -> field.startsWith("grant_type="))) {
            all.add(0, "grant_type=client_credentials");
        }
        this.request = Placeholders.declared(new Request(
                "POST",
                parsed.toString(),
                List.of(new Header("Content-Type", "application/x-www-form-urlencoded")),
                Body.of(all.stream().map(TokenEndpoint::encode).collect(joining("&")))));
        this.variables = new UserVariables(environment, SessionPlan.NONE);
        this.timeout = timeout;
    }

    /** As given, with placeholders: what to check before anything starts. */
    public Request request() {
        return request;
    }

    /** The fields of such a request, as the constructor takes them. */
    public static List<String> fields(Request request) {
        return Stream.of(request.body().text().orElseThrow().split("&", -1))
                .map(Url::decode)
                .toList();
    }

    @Override
    public String issue(int user) throws InterruptedException {
        Request filled = variables.fill(request, user, Map.of());
        Url url = filled.parsedUrl();
        List<Header> headers =
                new ArrayList<>(filled.withHeader("Accept", "application/json").headers());
        if (!url.userInfo().isEmpty()) {
            // RFC 6749 wants id and secret percent-encoded here, as they are in a URL. A placeholder that stands for
            // both has had its colon encoded too.
            String pair = url.userInfo().contains(":")
                    ? url.userInfo()
                    : url.userInfo().replaceFirst("%3A", ":");
            headers.add(new Header("Authorization", Header.basic(pair)));
        }
        Transport transport = new Transport(new RateLimiter(TrafficClient.UNLIMITED_RATE, System::nanoTime));
        try {
            Transport.Reply reply = transport.send(
                    new OutgoingRequest(URI.create(origin + url.encodedTarget()), filled, headers), timeout.toNanos());
            Exchange exchange = reply.exchange();
            return Bearer.in(reply.answer())
                    .filter(token -> exchange.status() / 100 == 2)
                    .orElseThrow(() -> new TargetException("The token endpoint at " + origin + " gave no token: "
                            + (exchange.answered() ? "status " + exchange.status() : exchange.failure())
                            + ". Check " + Setting.AUTH_URL + " and " + Setting.AUTH_PARAM + "."));
        } finally {
            transport.close();
        }
    }

    private static String encode(String field) {
        String[] pair = field.split("=", 2);
        if (pair.length < 2 || pair[0].isBlank()) {
            throw new InputException(
                    "An " + Setting.AUTH_PARAM + " is not NAME=VALUE. Write it like 'client_secret=${SECRET}'.");
        }
        return Url.encode(pair[0].strip()) + "=" + Url.encode(pair[1]).replaceAll("%24%7B(\\w+)%7D", "\\${$1}");
    }
}
