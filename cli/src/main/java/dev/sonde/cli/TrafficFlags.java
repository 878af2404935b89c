package dev.sonde.cli;

import dev.sonde.app.traffic.TrafficOptions;
import dev.sonde.common.InputException;
import dev.sonde.http.traffic.Origin;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.RoutePattern;
import dev.sonde.http.traffic.TrafficClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin of commands that send requests: where to, which ones, and how fast. */
final class TrafficFlags {

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server, such as http://localhost:8080. Requests go to this origin only.")
    private @Nullable String url;

    @Option(
            names = "--setup",
            paramLabel = "FILE",
            description = "Requests to send once beforehand, writes included. Every user starts with their cookies.")
    private @Nullable Path setupFile;

    @Option(
            names = "--allow-writes",
            description =
                    "Also send methods other than GET, HEAD and OPTIONS, and requests such as GET /orders/7/delete.")
    private boolean allowWrites;

    @Option(names = "--allow-remote", description = "Accept a --url that is not a loopback address.")
    private boolean allowRemote;

    @Option(
            names = "--recorded-at",
            paramLabel = "ORIGIN",
            description = "Send the requests that were recorded against ORIGIN to --url.")
    private List<String> recordedAt = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "ROUTE",
            description = "Leave out a route, such as /admin, '*.png' or 'POST /orders/*'.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--keep-route",
            paramLabel = "ROUTE",
            description = "Send a logout, shutdown or actuator route, or a read that is named like a change.")
    private List<String> kept = new ArrayList<>();

    @Option(names = "--rate", paramLabel = "N", description = "Send at most N requests a second.")
    private double requestsPerSecond = TrafficClient.UNLIMITED_RATE;

    @Option(
            names = "--timeout",
            paramLabel = "D",
            description = "How long one request may take, with its redirects and body (default: 10s).")
    private Duration timeout = TrafficOptions.DEFAULT_TIMEOUT;

    @Option(names = "--dry-run", description = "Show what would be sent; send and start nothing.")
    private boolean dryRun;

    @Mixin
    private SessionFlags sessions;

    @Mixin
    private ResetFlags resets;

    boolean isDryRun() {
        return dryRun;
    }

    Duration timeout() {
        return timeout;
    }

    boolean hasUrl() {
        return url != null;
    }

    TrafficOptions options() {
        if (url == null) {
            throw new InputException(
                    "Missing required option: '--url=URL'. Name the server, such as http://localhost:8080.");
        }
        Policy policy = new Policy(
                Origin.parse(url),
                allowRemote,
                allowWrites,
                recordedAt.stream().map(Origin::parse).toList(),
                excluded.stream().map(RoutePattern::new).toList(),
                kept.stream().map(RoutePattern::new).toList());
        return new TrafficOptions(policy, setupFile, requestsPerSecond, timeout, sessions.options(), resets.options());
    }
}
