package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.net.URI;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code [METHOD] PATTERN}: a path with all below it, where {@code *} is any text and letter case is ignored. */
public final class RoutePattern {
    private static final Pattern METHOD = Pattern.compile("([A-Za-z]+) +(.+)");

    private final String text;
    private final String method;
    private final Pattern route;

    public RoutePattern(String text) {
        if (text.isBlank()) {
            throw new InputException("A route pattern is empty. Write it like /admin, '*.png' or 'POST /orders/*'.");
        }
        this.text = text;
        Matcher named = METHOD.matcher(text.strip());
        method = named.matches() ? named.group(1) : "";
        String written = method.isEmpty() ? text.strip() : named.group(2);
        String glob = Url.decode(Url.parse(written).map(Url::target).orElse(written));
        String regex = Arrays.stream(glob.replaceAll("/$", "").split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        // Without a leading slash, the pattern may start at any segment.
        String start = glob.startsWith("/") || glob.startsWith("*") ? "" : ".*/";
        route = Pattern.compile("(?is)" + start + regex + "([/?&].*)?");
    }

    public boolean matches(Request request) {
        return (method.isEmpty() || method.equalsIgnoreCase(request.method()))
                && route.matcher(routeOf(request)).matches();
    }

    /** Path and query as a server routes them: decoded, without dot segments, doubled slashes or ;parameters. */
    static String routeOf(Request request) {
        Url url = request.parsedUrl();
        String path = Url.decode(url.path()).replaceAll(";[^/]*", "").replaceAll("/+", "/");
        String encoded = new Url("", "", path.replace("%", "%25").replace("?", "%3F")).encodedTarget();
        return URI.create(encoded).normalize().getPath() + (url.query().isEmpty() ? "" : "?" + Url.decode(url.query()));
    }

    @Override
    public String toString() {
        return text;
    }
}
