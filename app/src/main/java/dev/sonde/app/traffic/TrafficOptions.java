package dev.sonde.app.traffic;

import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.TrafficClient;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How requests are sent.
 *
 * @param policy where they go, and which may be sent
 * @param setupFile requests to send once beforehand
 * @param timeout for one request, with its redirects and body
 */
public record TrafficOptions(
        Policy policy,
        @Nullable Path setupFile,
        double requestsPerSecond,
        Duration timeout,
        SessionOptions sessions,
        ResetOptions resets) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    /** The defaults for all but the policy. */
    public static TrafficOptions of(Policy policy) {
        return new TrafficOptions(
                policy, null, TrafficClient.UNLIMITED_RATE, DEFAULT_TIMEOUT, SessionOptions.NONE, ResetOptions.NONE);
    }

    public URI origin() {
        return URI.create(policy.origin().toString());
    }

    /** The flags that a replay against the same server needs. */
    List<String> replayFlags() {
        List<String> flags = new ArrayList<>(List.of("--url", origin().toString()));
        if (setupFile != null) {
            flags.addAll(List.of("--setup", setupFile.toString()));
        }
        if (policy.allowWrites()) {
            flags.add("--allow-writes");
        }
        if (policy.allowRemote()) {
            flags.add("--allow-remote");
        }
        policy.kept().forEach(route -> flags.addAll(List.of("--keep-route", route.toString())));
        return flags;
    }

    /** The flags under which a replay reads recordings as these options do, whatever its own --url. */
    List<String> originFlags() {
        List<String> flags = new ArrayList<>();
        Stream.concat(Stream.of(policy.origin()), policy.recordedAt().stream())
                .forEach(origin -> flags.addAll(List.of("--recorded-at", origin.toString())));
        policy.excluded().forEach(route -> flags.addAll(List.of("--exclude", route.toString())));
        return flags;
    }
}
