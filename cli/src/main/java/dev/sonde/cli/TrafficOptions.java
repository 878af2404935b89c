package dev.sonde.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestFile;
import dev.sonde.http.request.Skipped;
import dev.sonde.http.session.ExtractionRule;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.traffic.Dropped;
import dev.sonde.http.traffic.Origin;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Pool;
import dev.sonde.http.traffic.RoutePattern;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.report.text.Printable;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin of commands that send requests: where to, which ones, and how fast. */
final class TrafficOptions {
    private static final int LINES_PER_LIST = 5;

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
            defaultValue = "10s",
            description = "How long one request may take, with its redirects and body (default: 10s).")
    private Duration timeout;

    @Option(names = "--dry-run", description = "Show what would be sent; send and start nothing.")
    private boolean dryRun;

    private record LeftOut(String method, String url, String why) {}

    private record DryRun(
            boolean dryRun,
            List<RequestJson> setup,
            List<RequestJson> login,
            List<RequestJson> reset,
            List<String> rules,
            List<RequestJson> requests,
            List<LeftOut> dropped,
            List<String> placeholders) {}

    boolean isDryRun() {
        return dryRun;
    }

    Duration timeout() {
        return timeout;
    }

    boolean hasUrl() {
        return url != null;
    }

    private String url() {
        if (url == null) {
            throw new InputException(
                    "Missing required option: '--url=URL'. Name the server, such as http://localhost:8080.");
        }
        return url;
    }

    Policy policy() {
        return new Policy(
                Origin.parse(url()),
                allowRemote,
                allowWrites,
                recordedAt.stream().map(Origin::parse).toList(),
                excluded.stream().map(RoutePattern::new).toList(),
                kept.stream().map(RoutePattern::new).toList());
    }

    /** The origin of --url, once it has passed the loopback rule. */
    URI origin() {
        return URI.create(policy().origin().toString());
    }

    /** The flags that a replay against the same server needs. */
    List<String> replayFlags() {
        List<String> flags = new ArrayList<>(List.of("--url", origin().toString()));
        if (setupFile != null) {
            flags.addAll(List.of("--setup", setupFile.toString()));
        }
        if (allowWrites) {
            flags.add("--allow-writes");
        }
        if (allowRemote) {
            flags.add("--allow-remote");
        }
        kept.forEach(route -> flags.addAll(List.of("--keep-route", route)));
        return flags;
    }

    /** The flags under which a replay reads recordings as this command did, whatever its own --url. */
    List<String> originFlags() {
        List<String> flags = new ArrayList<>();
        Stream.concat(Stream.of(url()), recordedAt.stream())
                .forEach(origin -> flags.addAll(
                        List.of("--recorded-at", Origin.parse(origin).toString())));
        excluded.forEach(route -> flags.addAll(List.of("--exclude", route)));
        return flags;
    }

    List<Path> setupFiles() {
        return Stream.ofNullable(setupFile).toList();
    }

    /** The requests of --setup, for {@link TrafficClient#setUp}; none without the flag. */
    List<Request> setup(Policy policy, Output output) {
        return setupFile == null ? List.of() : sequence("--setup", setupFile, request -> request, policy, output);
    }

    /** The requests of a file whose naming is consent to its writes and routes, in order. */
    List<Request> sequence(String flag, Path file, UnaryOperator<Request> edit, Policy policy, Output output) {
        RequestFile read = PoolOptions.read(List.of(file), output);
        warnSkipped(read.skipped(), output);
        try {
            Pool pool = Pool.inOrder(read.requests().stream().map(edit).toList(), policy.forSetup());
            warnDropped(pool.dropped(), output);
            return pool.requests();
        } catch (InputException e) {
            throw new InputException(flag + " " + file + ": " + e.getMessage(), e);
        }
    }

    /** A client that has sent nothing yet, and is known to have a value for every placeholder of these requests. */
    TrafficClient client(Policy policy, Session session, List<List<Request>> requests) {
        TrafficClient client = new TrafficClient(
                policy, timeout, requestsPerSecond, session.flagSecrets().environment(), session.plan());
        try {
            client.check(Stream.concat(
                            session.tokenRequests().stream(), requests.stream().flatMap(List::stream))
                    .toList());
        } catch (InputException e) {
            client.close();
            throw e;
        }
        return client;
    }

    static void printDryRun(
            Session session,
            List<Request> setup,
            List<Request> reset,
            List<Request> requests,
            List<Dropped> dropped,
            Output output) {
        SessionPlan plan = session.plan();
        List<Request> login = new ArrayList<>(session.tokenRequests());
        plan.logins().forEach(login::addAll);
        TreeSet<String> placeholders = new TreeSet<>();
        Stream.of(setup, reset, login, requests)
                .flatMap(List::stream)
                .forEach(r -> placeholders.addAll(r.placeholders()));
        plan.headers().forEach(header -> placeholders.addAll(Placeholders.namesIn(header.value())));
        placeholders.removeIf(plan::supplies);
        List<String> rules = plan.rules().stream().map(ExtractionRule::toString).toList();
        if (output.isJson()) {
            output.json(new DryRun(
                    true,
                    RequestJson.of(setup),
                    RequestJson.of(login),
                    RequestJson.of(reset),
                    rules,
                    RequestJson.of(requests),
                    dropped.stream()
                            .map(d -> new LeftOut(
                                    d.request().method(), d.request().maskedUrl(), d.why()))
                            .toList(),
                    List.copyOf(placeholders)));
            return;
        }
        list("Setup would send ", setup, output);
        list("Logging in would send ", login, output);
        list("A reset would send ", reset, output);
        list("Would send ", requests, output);
        rules.forEach(rule -> output.line(Printable.line("Taken afresh: " + rule)));
        if (!placeholders.isEmpty()) {
            output.line("From the environment: " + String.join(", ", placeholders));
        }
    }

    private static void list(String heading, List<Request> requests, Output output) {
        if (!requests.isEmpty()) {
            output.line(heading + count(requests.size()) + ":");
            requests.forEach(request -> output.line("  " + request));
        }
    }

    static void warnSkipped(List<Skipped> skipped, Output output) {
        skipped.stream()
                .limit(shown(output))
                .forEach(part -> output.warn(Printable.line("skipped " + part.where() + ": " + part.why())));
        sayRest(skipped.size(), "skipped", output);
    }

    /** Lists the requests under each reason: the first few, or all with --verbose or --dry-run. */
    void warnDropped(List<Dropped> dropped, Output output) {
        // A recorded page may call on dozens of other hosts, each a reason of its own.
        Map<Dropped.Rule, List<Dropped>> byRule =
                dropped.stream().collect(groupingBy(Dropped::rule, LinkedHashMap::new, toList()));
        long limit = dryRun ? Long.MAX_VALUE : shown(output);
        byRule.values().forEach(ofRule -> {
            Map<String, List<Dropped>> byReason =
                    ofRule.stream().collect(groupingBy(Dropped::why, LinkedHashMap::new, toList()));
            byReason.entrySet().stream().limit(limit).forEach(reason -> {
                output.warn("left out " + count(reason.getValue().size()) + ": " + reason.getKey());
                reason.getValue().stream().limit(limit).forEach(one -> output.step("  " + one.request()));
                if (!dryRun) {
                    sayRest(reason.getValue().size(), "requests", output);
                }
            });
            if (!dryRun) {
                sayRest(byReason.size(), "such groups", output);
            }
        });
    }

    static String count(int requests) {
        return requests + (requests == 1 ? " request" : " requests");
    }

    private static long shown(Output output) {
        return output.isVerbose() ? Long.MAX_VALUE : LINES_PER_LIST;
    }

    private static void sayRest(int total, String what, Output output) {
        if (total > shown(output)) {
            output.step("  and " + (total - shown(output)) + " more " + what + " (--verbose lists them)");
        }
    }
}
