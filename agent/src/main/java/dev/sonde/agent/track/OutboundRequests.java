package dev.sonde.agent.track;

import static dev.sonde.agent.track.Reflection.call;

import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names a request of an HTTP client by its method, host and route. Its query, port and credentials are left out. */
final class OutboundRequests {
    private static final Pattern URL =
            Pattern.compile("(?s)(?:\\w++://(?:[^/?#]*@)?+(\\[[^]]*+]|[^:/?#]*+)[^/?#]*+)?+([^?#]*+).*");

    private OutboundRequests() {}

    /** {@code host} is what Apache's clients take beside the request. */
    static String name(Object request, @Nullable Object host, UnaryOperator<String> template)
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
        String route = template.apply(Routes.name(String.valueOf(method), parts.group(2)));
        Object name = parts.group(1) != null ? parts.group(1) : call(host, "getHostName");
        int path = route.indexOf('/');
        return route.substring(0, path) + Objects.toString(name, "") + route.substring(path);
    }
}
