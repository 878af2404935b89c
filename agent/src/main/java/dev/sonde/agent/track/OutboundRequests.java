package dev.sonde.agent.track;

import dev.sonde.agent.framework.Getter;
import dev.sonde.wire.SecretShapes;
import java.net.HttpURLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names a request of an HTTP client by its method, host and route. Its query, port and credentials are left out, and in
 * a fleet its host too.
 */
final class OutboundRequests {
    private static final Pattern URL =
            Pattern.compile("(?s)(?:\\w++://(?:[^/?#]*@)?+(\\[[^]]*+]|[^:/?#]*+)[^/?#]*+)?+([^?#]*+).*");

    /** {@code host} is for a URL without one. */
    record Address(String method, String url, @Nullable String host) {
        /** Bodies are not seen, so only requests that have none can be compared. */
        long parameters() {
            return method.equals("GET") || method.equals("HEAD")
                    ? ParameterHashes.ofText(url)
                    : ParameterHashes.UNKNOWN;
        }
    }

    private record Reader(Getter method, Getter url) {}

    /** For Apache's clients 4 and 5, OkHttp's call, and the JDK's client. Apache's have fields with the later names. */
    private static final List<Reader> READERS = List.of(
            new Reader(Getter.of("getRequestLine", "getMethod"), Getter.of("getRequestLine", "getUri")),
            new Reader(Getter.of("getMethod"), Getter.of("getPath")),
            new Reader(Getter.of("request", "method"), Getter.of("request", "url")),
            new Reader(Getter.of("method"), Getter.of("uri")));

    private static final Getter AUTHORITY = Getter.of("getAuthority");
    private static final Getter HOST_NAME = Getter.of("getHostName");

    private OutboundRequests() {}

    /** {@code host} is what Apache's clients take beside the request. */
    static Address addressOf(Object request, @Nullable Object host) {
        if (request instanceof HttpURLConnection connection) {
            return new Address(connection.getRequestMethod(), String.valueOf(connection.getURL()), null);
        }
        for (Reader reader : READERS) {
            String url = reader.url.text(request);
            String method = url == null ? null : reader.method.text(request);
            if (url != null && method != null) {
                return new Address(method, url, HOST_NAME.text(host != null ? host : AUTHORITY.get(request)));
            }
        }
        throw new IllegalArgumentException(
                "an unknown kind of request: " + request.getClass().getName());
    }

    /** {@code host} is for a URL without one. */
    static String name(String method, String url, @Nullable String host, @Nullable FleetAccounting fleet) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return method;
        }
        String route = Routes.name(method, parts.group(2));
        if (fleet != null) {
            return fleet.template(route);
        }
        String name = parts.group(1) != null ? parts.group(1) : host;
        int path = route.indexOf('/');
        return route.substring(0, path) + withoutTokens(Objects.toString(name, "")) + route.substring(path);
    }

    /**
     * Leaves out of a call's name the segments that the present request's route has left out of its path, since a service
     * often passes a user's name on.
     */
    static String withoutVariables(String name, String inboundPath, String inboundRoute) {
        String hidden = name;
        for (int start = PathSegments.start(inboundPath, 0);
                start > 0 && start < inboundPath.length() && inboundRoute.indexOf('{') >= 0;
                start = PathSegments.next(inboundPath, start)) {
            String segment = inboundPath
                    .substring(start - 1, PathSegments.textEnd(inboundPath, start))
                    .concat("/");
            if (segment.length() > 2 && !inboundRoute.concat("/").contains(segment)) {
                hidden = hidden.concat("/").replace(segment, "/{id}/");
                hidden = hidden.substring(0, hidden.length() - 1);
            }
        }
        return hidden;
    }

    /** Some services put a key into a label of their host's name. */
    private static String withoutTokens(String host) {
        if (!SecretShapes.looksSecret(host)) {
            return host;
        }
        return Arrays.stream(host.split("\\.", -1))
                .map(label -> SecretShapes.looksSecret(label) ? "{id}" : label)
                .collect(Collectors.joining("."));
    }
}
