package dev.sonde.app.traffic;

import dev.sonde.app.LogSecrets;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.ExtractionRule;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.traffic.Dropped;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Reset;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.report.traffic.RequestsText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All that a search or a replay will send. Making one sends nothing.
 *
 * @param policy that of the options, which a replay widens to the origins of its saved input
 * @param dropped what the policy took out of the requests
 */
public record TrafficPlan(
        TrafficOptions options,
        Policy policy,
        PreparedSession session,
        List<Request> setup,
        List<Request> reset,
        List<Request> requests,
        List<Dropped> dropped) {
    /** Adds the setup and the reset to the requests. */
    public static TrafficPlan of(
            TrafficOptions options,
            Policy policy,
            PreparedSession session,
            List<Request> requests,
            List<Dropped> dropped,
            TargetSpec target,
            RequestLoader loader) {
        loader.warnDropped(dropped);
        List<Request> reset = options.resets().requests(policy, target, loader);
        Path file = options.setupFile();
        List<Request> setup = file == null ? List.of() : loader.sequence("--setup", file, request -> request, policy);
        return new TrafficPlan(options, policy, session, setup, reset, requests, dropped);
    }

    /** A client that has sent nothing yet, and is known to have a value for every placeholder. */
    public TrafficClient client() {
        TrafficClient client = new TrafficClient(
                policy,
                options.timeout(),
                options.requestsPerSecond(),
                session.flagSecrets().environment(),
                session.plan());
        try {
            client.check(Stream.of(session.tokenRequests(), setup, reset, requests)
                    .flatMap(List::stream)
                    .toList());
        } catch (InputException e) {
            client.close();
            throw e;
        }
        return client;
    }

    /** {@code startAgain} replaces the server, and sends the setup. */
    public void installReset(TrafficClient client, Reset.Action startAgain) {
        options.resets().install(client, reset, session.flagSecrets(), startAgain);
    }

    /** What must stay out of the log of a server to which the client sends these requests. */
    public LogSecrets logSecrets(TrafficClient client) {
        List<Request> all = Stream.of(setup, reset, requests, session.ownRequests())
                .flatMap(List::stream)
                .toList();
        return new LogSecrets(all, session.flagSecrets().environment(), client::learnedSecrets);
    }

    /** The flags with which a replay sends a saved input in the same way. */
    public List<String> replayFlags() {
        return Stream.of(
                        options.replayFlags(),
                        session.replayFlags(),
                        options.resets().replayFlags(session.flagSecrets()))
                .flatMap(List::stream)
                .toList();
    }

    public Answer<DryRun> dryRun() {
        SessionPlan plan = session.plan();
        List<Request> login = new ArrayList<>(session.tokenRequests());
        plan.logins().forEach(login::addAll);
        TreeSet<String> placeholders = new TreeSet<>();
        Stream.of(setup, reset, login, requests)
                .flatMap(List::stream)
                .forEach(r -> placeholders.addAll(r.placeholders()));
        plan.headers().forEach(header -> placeholders.addAll(PlaceholderSyntax.namesIn(header.value())));
        placeholders.removeIf(plan::supplies);
        return Answer.of(
                "Would send " + RequestsText.count(requests.size(), "request") + ".",
                new DryRun(
                        MaskedRequest.of(setup),
                        MaskedRequest.of(login),
                        MaskedRequest.of(reset),
                        plan.rules().stream().map(ExtractionRule::toString).toList(),
                        MaskedRequest.of(requests),
                        dropped.stream()
                                .map(one -> new DryRun.LeftOut(MaskedRequest.of(one.request()), one.why()))
                                .toList(),
                        List.copyOf(placeholders)));
    }
}
