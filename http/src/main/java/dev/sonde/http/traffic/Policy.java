package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import dev.sonde.http.traffic.Dropped.Rule;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rules for what may be sent, and where.
 *
 * @param origin the only place that requests go to
 * @param recordedAt other origins whose requests are re-aimed at {@code origin}
 * @param kept logout, shutdown and actuator routes, and reads that name a change, to send all the same
 */
public record Policy(
        Origin origin,
        boolean allowRemote,
        boolean allowWrites,
        List<Origin> recordedAt,
        List<RoutePattern> excluded,
        List<RoutePattern> kept) {
    private static final String RISKY = "(?:(?:log|sign)[-_]?(?:out|off)|shut[-_]?down)";
    private static final Pattern RISKY_ROUTE = Pattern.compile("(?is)^[^?]*?(?:/actuator|[/_-]" + RISKY
            + ")(?:[/?.]|$)|[?&](?:(?:action|do|op|cmd|command|method)=)?" + RISKY + "(?:[=&]|$)");

    public Policy {
        if (!allowRemote && !origin.isLoopback()) {
            throw new InputException(origin + " is not a loopback address, and Sonde sends many slow requests."
                    + " Add " + Setting.ALLOW_REMOTE + " if that server is yours to load.");
        }
        recordedAt = List.copyOf(recordedAt);
        excluded = List.copyOf(excluded);
        kept = List.copyOf(kept);
    }

    /** The default rules for a loopback URL. */
    public static Policy of(String url) {
        return new Policy(Origin.parse(url), false, false, List.of(), List.of(), List.of());
    }

    public Policy allowingWrites() {
        return new Policy(origin, allowRemote, true, recordedAt, excluded, kept);
    }

    public Policy alsoRecordedAt(List<Origin> others) {
        List<Origin> all = Stream.concat(recordedAt.stream(), others.stream()).toList();
        return new Policy(origin, allowRemote, allowWrites, all, excluded, kept);
    }

    /** The rules for a setup file: naming it is consent to its writes and routes, but not to another origin. */
    public Policy forSetup() {
        return new Policy(origin, allowRemote, true, recordedAt, List.of(), List.of(new RoutePattern("*")));
    }

    /** Why the request may not be sent, or nothing if it may. */
    public Optional<Dropped> refusal(Request request) {
        Optional<Origin> foreign = Origin.of(request.parsedUrl()).filter(other -> !isOurs(other));
        if (foreign.isPresent()) {
            return drop(
                    request,
                    Rule.OTHER_ORIGIN,
                    "not the origin of " + Setting.URL + "; " + Setting.RECORDED_AT + " " + foreign.get()
                            + " sends these to " + origin);
        }
        for (RoutePattern pattern : excluded) {
            if (pattern.matches(request)) {
                return drop(request, Rule.EXCLUDED, "excluded by " + Setting.EXCLUDE + " " + pattern);
            }
        }
        if (RISKY_ROUTE.matcher(RoutePattern.routeOf(request)).find()
                && kept.stream().noneMatch(pattern -> pattern.matches(request))) {
            return drop(
                    request,
                    Rule.RISKY_ROUTE,
                    "a logout, shutdown or actuator route; " + Setting.KEEP_ROUTE + " PATH sends it");
        }
        if (request.isWrite() && !allowWrites) {
            return drop(request, Rule.WRITE, "may change data; " + Setting.ALLOW_WRITES + " sends these");
        }
        return namedChange(request);
    }

    /** Why a request whose method is a read counts as a write that may not be sent, if it does. */
    Optional<Dropped> namedChange(Request request) {
        if (allowWrites || kept.stream().anyMatch(pattern -> pattern.matches(request))) {
            return Optional.empty();
        }
        return request.namedChange()
                .flatMap(word -> drop(
                        request,
                        Rule.WRITE,
                        "names a change (" + word + "); " + Setting.ALLOW_WRITES + " sends these, or "
                                + Setting.KEEP_ROUTE + " PATH one that only reads"));
    }

    /** The request aimed at the origin. Origin and Referer move with it, since servers check them against Host. */
    public Request aim(Request request) {
        return request.withUrl(request.parsedUrl().at(origin.toString()).toString())
                .withHeaderValues(this::aim);
    }

    private String aim(Header header) {
        if (!header.is("Origin") && !header.is("Referer")) {
            return header.value();
        }
        return Url.parse(header.value())
                .filter(url -> Origin.of(url).filter(this::isOurs).isPresent())
                .map(url -> origin + (header.is("Origin") ? "" : url.target()))
                .orElse(header.value());
    }

    /** Whether the request is for the origin, or for one that is re-aimed at it. */
    public boolean isOurs(Request request) {
        return Origin.of(request.parsedUrl()).map(this::isOurs).orElse(true);
    }

    private boolean isOurs(Origin other) {
        return origin.isSameAs(other) || recordedAt.stream().anyMatch(other::isSameAs);
    }

    private static Optional<Dropped> drop(Request request, Rule rule, String why) {
        return Optional.of(new Dropped(request, rule, why));
    }
}
