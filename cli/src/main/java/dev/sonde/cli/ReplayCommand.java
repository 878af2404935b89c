package dev.sonde.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.http.replay.KeptSecrets;
import dev.sonde.http.replay.Replay;
import dev.sonde.http.replay.ReplayTimings;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Reset;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.report.text.Printable;
import dev.sonde.search.baseline.Work;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Run a saved input again and time it. With --budget or --baseline, a gate for CI.",
        preprocessor = Config.Expansion.class,
        footer = {
            "",
            "Example:",
            "  sonde replay slow.har --url http://localhost:8080 --budget 200ms -- java -jar app.jar"
        })
final class ReplayCommand implements Callable<Integer> {
    private static final int GATE_WARM_UPS = 3;
    private static final int GATE_REPEATS = 5;

    @Parameters(paramLabel = "FILE", description = "An input that search saved, any other HAR file, or a URL list.")
    private Path file;

    @Option(
            names = "--budget",
            paramLabel = "D",
            description = "Exit with 1 if the median run takes longer, a status has changed or a request times out.")
    private @Nullable Duration budget;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Measured runs (default: 1, or 5 with a budget or a baseline).")
    private @Nullable Integer repeats;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Runs before those (default: 0, or 3 with a budget or a baseline).")
    private @Nullable Integer warmUps;

    @Mixin
    private BaselineOptions baseline;

    @Mixin
    private TrafficOptions traffic;

    @Mixin
    private SessionOptions sessions;

    @Mixin
    private ResetOptions resets;

    @SuppressWarnings("UnusedVariable") // Its preprocessor does the work.
    @Mixin
    private Config config;

    @Mixin
    private Output output;

    @Mixin
    private TargetOptions target;

    @Override
    public Integer call() throws InterruptedException {
        boolean once = budget == null && !baseline.given();
        Replay.Rounds rounds = new Replay.Rounds(
                requireNonNullElse(warmUps, once ? 0 : GATE_WARM_UPS),
                requireNonNullElse(repeats, once ? 1 : GATE_REPEATS));
        baseline.prepare(target.spec(), file);
        Policy policy = traffic.policy();
        SavedInput.Loaded saved = SavedInput.read(file);
        Optional<KeptSecrets> kept = new SecretKeeper(policy.origin(), output).find(file);
        SavedInput.Loaded loaded = kept.map(values -> new SavedInput.Loaded(
                        values.restore(saved.input(), System.getenv()),
                        saved.savedBySonde(),
                        saved.skipped(),
                        saved.notes()))
                .orElse(saved);
        FlagSecrets secrets = new FlagSecrets(kept.map(KeptSecrets::flags).orElse(Map.of()));
        loaded.notes().forEach(note -> output.warn(Printable.line(file + ": " + note)));
        TrafficOptions.warnSkipped(loaded.skipped(), output);
        List<Request> given =
                loaded.input().requests().stream().flatMap(List::stream).toList();
        Session session = sessions.open(List.of(file), given, policy, traffic, resets, secrets, output);
        Replay replay = Replay.of(session.live(loaded), policy);
        List<Request> reset = resets.requests(replay.policy(), traffic, target.spec(), output);
        traffic.warnDropped(replay.dropped(), output);
        List<Request> setup = traffic.setup(replay.policy(), output);
        if (traffic.isDryRun()) {
            TrafficOptions.printDryRun(session, setup, reset, replay.requests(), replay.dropped(), output);
            return ExitCode.DONE;
        }
        try (TrafficClient client = traffic.client(replay.policy(), session, List.of(setup, reset, replay.requests()));
                RestartableTarget server = target.spec().given()
                        ? new RestartableTarget(
                                () -> target.spec().openServer(traffic.origin(), this::newLog, baseline.given(), output))
                        : null) {
            client.setUp(setup);
            Reset.Action restart = () -> {
                requireNonNull(server).restart();
                client.setUp(setup);
            };
            resets.install(client, reset, secrets, restart);
            ReplayTimings timing = replay.run(client, rounds);
            client.warnings().forEach(output::warn);
            requireConnection(timing, server);
            Work work = null;
            // Probes come after the timed runs, which they would slow down.
            if (baseline.given() && timing.problems().isEmpty()) {
                try (AgentSession agent = AgentSession.start(
                        requireNonNull(server).current().endpoint(), Tracer.plan(baseline.packages(), Fitness.WORK))) {
                    resets.install(client, reset, secrets, () -> {
                        restart.run();
                        agent.moveTo(server.current().endpoint());
                    });
                    work = Work.measure(client, agent, new Input(replay.input().requests()), rounds.repeats());
                    if (server.current().launched()) {
                        agent.abandon();
                    }
                }
            }
            List<String> overBudget = work == null ? List.of() : baseline.settle(work, output);
            boolean gated = budget != null || baseline.gates() || (baseline.given() && work == null);
            ReplayReport report = ReplayReport.of(timing, budget, client.requestsSent(), work, overBudget, gated);
            report.print(output);
            return Boolean.FALSE.equals(report.passed()) ? ExitCode.GATE_FAILED : ExitCode.DONE;
        }
    }

    /** Where a launched command's output goes. The file stays, for a look after a failed gate. */
    private Path newLog() {
        try {
            Path log = Files.createTempFile("sonde-replay-", ".log");
            output.step("Starting the server; its output goes to " + log);
            return log;
        } catch (IOException e) {
            throw new InputException("Cannot create a log file (" + e + "). Check the temporary folder.", e);
        }
    }

    private void requireConnection(ReplayTimings timing, @Nullable RestartableTarget server) {
        for (ReplayTimings.StepResult step : timing.steps()) {
            if (step.exchange().outcome() == Exchange.Outcome.FAILED) {
                throw new TargetException(step.saved().request().label() + " " + step.problem() + ". "
                        + (server == null
                                ? "Check the server at " + traffic.origin() + ", or start it with -- COMMAND."
                                : server.current().describeEnd()));
            }
        }
    }
}
