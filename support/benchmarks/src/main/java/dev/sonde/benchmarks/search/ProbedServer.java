package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.Loopback;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Pool;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import dev.sonde.record.target.Target;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.LiveTarget;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialSupervisor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A running subject with Sonde's probes in all its code outside the JDK. It serves many runs. */
record ProbedServer(Subject subject, Subject.Deployment files, Policy policy, Target target, AgentSession agent)
        implements AutoCloseable {
    /** Never reached, since requests are the budget. */
    static final Duration TIME_LIMIT = Duration.ofHours(1);

    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration REQUEST_LIMIT = Duration.ofSeconds(30);

    static ProbedServer start(Subject subject, Checkout checkout, Path folder, List<String> jvmFlags)
            throws IOException, InterruptedException {
        int port = Loopback.freePort();
        URI origin = Loopback.origin(port);
        Subject.Deployment files = subject.deploy(checkout, folder, port);
        List<String> command = new ArrayList<>(files.command());
        command.addAll(1, jvmFlags);
        AgentSetup setup = AgentSetup.of(checkout.sondeJar().resolveSibling("sonde-agent.jar"));
        Policy policy = Policy.of(origin.toString()).allowingWrites();
        Target target = Launch.server(
                new LaunchOptions(command, folder.resolve("server.log"), setup), origin, START_LIMIT, () -> false);
        try (TrafficClient client = client(files, policy)) {
            if (files.setup() != null) {
                client.setUp(inOrder(files.setup(), policy));
            }
            AgentSession agent = AgentSession.start(target.endpoint(), Tracer.plan(List.of(), Fitness.TIME));
            return new ProbedServer(subject, files, policy, target, agent);
        } catch (RuntimeException | InterruptedException e) {
            target.close();
            throw e;
        }
    }

    List<Request> pool() {
        return Pool.of(RequestFiles.read(files.requests()).requests(), policy).requests();
    }

    /** A client that has sent nothing, and logs each of its users in. */
    TrafficClient newClient() {
        return client(files, policy);
    }

    /** Runs the inputs as a search does, but outside any budget. */
    List<Trial> measure(List<Input> inputs) {
        try (TrafficClient client = newClient();
                LiveTarget live = new LiveTarget(client, agent)) {
            TrialSupervisor supervisor = new TrialSupervisor(
                    live,
                    new Budget(TIME_LIMIT, Integer.MAX_VALUE, System::nanoTime, client::requestsSent),
                    () -> true);
            // The tracer needs one answer to recognise the server.
            supervisor.run(inputs.subList(0, 1));
            List<Trial> trials = supervisor.run(inputs);
            if (trials.size() < inputs.size() || !trials.stream().allMatch(Trial::complete)) {
                throw new IllegalStateException(subject.label() + " did not answer. " + target.describeEnd());
            }
            return trials;
        }
    }

    /** Sends each request of the pool alone, in several passes. */
    List<Trial> measureEachRequest(int passes) {
        return measure(Collections.nCopies(passes, pool()).stream()
                .flatMap(List::stream)
                .map(Input::of)
                .toList());
    }

    private static TrafficClient client(Subject.Deployment files, Policy policy) {
        Path login = files.login();
        List<List<Request>> logins = login == null ? List.of() : List.of(inOrder(login, policy));
        SessionPlan plan = new SessionPlan(logins, List.of(), List.of(), List.of(), Optional.empty(), false);
        return new TrafficClient(policy, REQUEST_LIMIT, TrafficClient.UNLIMITED_RATE, Map.of(), plan);
    }

    private static List<Request> inOrder(Path file, Policy policy) {
        return Pool.inOrder(RequestFiles.read(file).requests(), policy.forSetup())
                .requests();
    }

    @Override
    public void close() {
        agent.abandon();
        target.close();
    }
}
