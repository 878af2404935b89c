package dev.sonde.cli;

import dev.sonde.app.traffic.ResetOptions;
import dev.sonde.app.traffic.SessionOptions;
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
import picocli.CommandLine.Option;

/** The mixin of commands that send requests: where to, which ones, how fast, as whom, and between which resets. */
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

    @Option(
            names = "--login",
            paramLabel = "FILE",
            description = "Requests with which each user logs in, writes included. Repeat it for several accounts.")
    private List<Path> loginFiles = new ArrayList<>();

    @Option(names = "--keep-logins", description = "Keep each user's session between trials, where a login is costly.")
    private boolean keepLogins;

    @Option(names = "--header", paramLabel = "'NAME: VALUE'", description = "Set on every request; $${ENV} is filled.")
    private List<String> headers = new ArrayList<>();

    @Option(
            names = "--extract",
            paramLabel = "NAME=RULE",
            description = "Take $${NAME} from answers, as in 'ORDER=json:$.id from POST /orders'.")
    private List<String> extracts = new ArrayList<>();

    @Option(
            names = "--session-from",
            paramLabel = "FILE",
            description = "Take the login and the sources of ids from this request file, for a saved input.")
    private List<Path> sessionFiles = new ArrayList<>();

    @Option(names = "--auth-url", paramLabel = "URL", description = "An OAuth 2 token endpoint, for a bearer token.")
    private @Nullable String authUrl;

    @Option(
            names = "--auth-param",
            paramLabel = "NAME=VALUE",
            description = "A field for --auth-url, such as 'client_secret=$${SECRET}'.")
    private List<String> authParams = new ArrayList<>();

    @Option(names = "--token-command", paramLabel = Config.SHELL, description = "A command that prints a bearer token.")
    private @Nullable String tokenCommand;

    @Option(names = "--reset", paramLabel = "FILE", description = "Requests that put the state back, writes included.")
    private @Nullable Path resetFile;

    @Option(names = "--reset-command", paramLabel = Config.SHELL, description = "A command that puts the state back.")
    private @Nullable String resetCommand;

    @Option(names = "--restart", description = "Put the state back by starting COMMAND again.")
    private boolean restart;

    @Option(
            names = "--reset-every",
            paramLabel = "N",
            description = "Trials or runs between resets (default: 1, or 1000 with --restart).")
    private @Nullable Integer resetEvery;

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
        SessionOptions sessions = new SessionOptions(
                loginFiles, keepLogins, headers, extracts, sessionFiles, authUrl, authParams, tokenCommand);
        ResetOptions resets = new ResetOptions(resetFile, resetCommand, restart, resetEvery);
        return new TrafficOptions(policy, setupFile, requestsPerSecond, timeout, sessions, resets);
    }
}
