package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Scheme, host and port. Judged by spelling alone: no name is ever looked up. An IPv6 host keeps its brackets. */
public record Origin(String scheme, String host, int port) {
    private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "[::1]", "[0:0:0:0:0:0:0:1]");
    private static final Pattern LOOPBACK_BLOCK = Pattern.compile("127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}");

    /** The origin of a URL that the user typed; without a scheme it is HTTP. */
    public static Origin parse(String text) {
        return Url.parse(text.contains("://") ? text.strip() : "http://" + text.strip())
                .flatMap(Origin::of)
                .filter(origin -> origin.port >= 1 && origin.port <= 65535)
                .orElseThrow(() -> new InputException("'" + Secrets.masked(text.replaceAll("//.*@", "//***@"))
                        + "' is not an HTTP URL. Write it like http://localhost:8080."));
    }

    /** Nothing for a bare path. */
    public static Optional<Origin> of(Url url) {
        if (url.origin().isEmpty()) {
            return Optional.empty();
        }
        String[] parts = url.origin().toLowerCase(Locale.ROOT).split("://", 2);
        int colon = parts[1].lastIndexOf(':');
        return Optional.of(
                colon > parts[1].lastIndexOf(']')
                        ? new Origin(
                                parts[0], parts[1].substring(0, colon), Integer.parseInt(parts[1].substring(colon + 1)))
                        : new Origin(parts[0], parts[1], defaultPort(parts[0])));
    }

    public boolean isLoopback() {
        return THIS_MACHINE.contains(host) || LOOPBACK_BLOCK.matcher(host).matches();
    }

    /** Equality, except that localhost, 127.0.0.1 and [::1] are one host. */
    public boolean isSameAs(Origin other) {
        return scheme.equals(other.scheme)
                && port == other.port
                && (host.equals(other.host) || (THIS_MACHINE.contains(host) && THIS_MACHINE.contains(other.host)));
    }

    private static int defaultPort(String scheme) {
        return scheme.equals("https") ? 443 : 80;
    }

    @Override
    public String toString() {
        return scheme + "://" + host + (port == defaultPort(scheme) ? "" : ":" + port);
    }
}
