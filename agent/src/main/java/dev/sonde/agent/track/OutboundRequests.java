package dev.sonde.agent.track;

import static dev.sonde.agent.track.Reflection.call;

import dev.sonde.wire.SecretShapes;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Arrays;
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

    private OutboundRequests() {}

    /** {@code host} is what Apache's clients take beside the request. */
    static String name(Object request, @Nullable Object host, @Nullable FleetAccounting fleet)
            throws ReflectiveOperationException {
        Object method;
        Object url;
        if (request instanceof HttpURLConnection connection) {
            method = connection.getRequestMethod();
            url = connection.getURL();
        } else if (Reflection.has(request, "uri")) {
            method = call(request, "method");
            url = call(request, "uri");
        } else if (Reflection.has(request, "request")) {
            // OkHttp's call.
            method = call(call(request, "request"), "method");
            url = call(call(request, "request"), "url");
        } else if (Reflection.has(request, "getRequestLine")) {
            method = call(call(request, "getRequestLine"), "getMethod");
            url = call(call(request, "getRequestLine"), "getUri");
        } else {
            method = call(request, "getMethod");
            url = call(request, "getPath");
            host = host != null ? host : call(request, "getAuthority");
        }
        Matcher parts = URL.matcher(String.valueOf(url));
        if (!parts.matches()) {
            return String.valueOf(method);
        }
        String route = Routes.name(String.valueOf(method), parts.group(2));
        if (fleet != null) {
            return fleet.template(route);
        }
        Object name = parts.group(1) != null ? parts.group(1) : call(host, "getHostName");
        int path = route.indexOf('/');
        return route.substring(0, path) + withoutTokens(Objects.toString(name, "")) + route.substring(path);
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
