package dev.sonde.app.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.traffic.FlagSecrets;
import dev.sonde.app.traffic.InputSecrets;
import dev.sonde.app.traffic.PreparedSession;
import dev.sonde.app.traffic.RequestLoader;
import dev.sonde.app.traffic.RestartableTarget;
import dev.sonde.app.traffic.TrafficOptions;
import dev.sonde.app.traffic.TrafficPlan;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.http.replay.KeptSecrets;
import dev.sonde.http.replay.Replay;
import dev.sonde.http.replay.ReplayTimings;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.report.traffic.ReplayResult;
import dev.sonde.report.traffic.ReplayText;
import dev.sonde.search.baseline.Baseline;
import dev.sonde.search.baseline.Work;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a saved input again and times it. With a budget or a baseline, it is a gate. */
public final class ReplayOperation {
    private static final int GATE_WARM_UPS = 3;
    private static final int GATE_REPEATS = 5;

    /**
     * What to replay.
     *
     * @param budget the longest that the median run may take
     * @param warmUps the runs before the measured {@code repeats}; either is null for its default
     * @param target may name none, unless there is a baseline
     */
    public record Options(
            Path file,
            @Nullable Duration budget,
            @Nullable Integer warmUps,
            @Nullable Integer repeats,
            BaselineOptions baseline,
            TrafficOptions traffic,
            TargetSpec target) {
        Replay.Rounds rounds() {
            boolean once = budget == null && !baseline.given();
            return new Replay.Rounds(
                    requireNonNullElse(warmUps, once ? 0 : GATE_WARM_UPS),
                    requireNonNullElse(repeats, once ? 1 : GATE_REPEATS));
        }
    }

    private final Options options;
    private final Progress progress;
    private final Replay.Rounds rounds;
    private final @Nullable Baseline baseline;
    private final Replay replay;
    private final TrafficPlan plan;

    /** Reads and checks everything, and sends nothing. */
    private ReplayOperation(Options options, Progress progress, boolean dryRun) {
        this.options = options;
        this.progress = progress;
        rounds = options.rounds();
        baseline = options.baseline.prepare(options.target, options.file);
        TrafficOptions traffic = options.traffic;
        SavedInput.Loaded saved = SavedInput.read(options.file);
        Optional<KeptSecrets> kept = new InputSecrets(traffic.policy().origin(), progress).find(options.file);
        SavedInput.Loaded loaded = kept.map(values -> new SavedInput.Loaded(
                        values.restore(saved.input(), System.getenv()),
                        saved.savedBySonde(),
                        saved.skipped(),
                        saved.notes()))
                .orElse(saved);
        FlagSecrets secrets = new FlagSecrets(kept.map(KeptSecrets::flags).orElse(Map.of()));
        RequestLoader loader = new RequestLoader(progress, dryRun);
        loaded.notes().forEach(note -> progress.warn(options.file + ": " + note));
        loader.warnSkipped(loaded.skipped());
        List<Request> given =
                loaded.input().requests().stream().flatMap(List::stream).toList();
        PreparedSession session = traffic.sessions().prepare(List.of(options.file), given, traffic, secrets, loader);
        replay = Replay.of(session.live(loaded), traffic.policy());
        plan = TrafficPlan.of(
                traffic, replay.policy(), session, replay.requests(), replay.dropped(), options.target, loader);
    }

    public static Answer<ReplayResult> run(Options options, Progress progress) throws InterruptedException {
        return new ReplayOperation(options, progress, false).send();
    }

    /** What {@link #run} would send. */
    public static Answer<DryRun> dryRun(Options options, Progress progress) {
        return new ReplayOperation(options, progress, true).plan.dryRun();
    }

    private Answer<ReplayResult> send() throws InterruptedException {
        boolean counting = options.baseline.given();
        try (TrafficClient client = plan.client();
                RestartableTarget server = options.target.given()
                        ? new RestartableTarget(() -> options.target.openServer(
                                options.traffic.origin(), this::newLog, plan.logSecrets(client), counting, progress))
                        : null) {
            client.setUp(plan.setup());
            plan.installReset(client, () -> restart(requireNonNull(server), client));
            ReplayTimings timing = replay.run(client, rounds);
            List<String> warnings = client.warnings();
            warnings.forEach(progress::warn);
            requireConnection(timing, server);
            // Probes come after the timed runs, which they would slow down.
            Work work = counting && timing.problems().isEmpty() ? count(requireNonNull(server), client) : null;
            Answer<ReplayResult> answer = ReplayText.answer(
                    ReplayResult.of(timing, client.requestsSent(), judge(timing, work), work), warnings);
            if (server != null && server.current().launched()) {
                progress.step(answer.headline() + " Ending the server.");
            }
            return answer;
        }
    }

    private Work count(RestartableTarget server, TrafficClient client) throws InterruptedException {
        List<String> include = baseline == null ? options.baseline.include() : baseline.include();
        try (AgentSession agent = AgentSession.start(server.current().endpoint(), Tracer.plan(include, Fitness.WORK))) {
            plan.installReset(client, () -> {
                restart(server, client);
                agent.moveTo(server.current().endpoint());
            });
            Work work = Work.measure(client, agent, new Input(replay.input().requests()), rounds.repeats());
            if (server.current().launched()) {
                agent.abandon();
            }
            return work;
        }
    }

    private void restart(RestartableTarget server, TrafficClient client) throws InterruptedException {
        server.restart();
        client.setUp(plan.setup());
    }

    private ReplayResult.Verdict judge(ReplayTimings timing, @Nullable Work work) {
        Duration budget = options.budget;
        List<String> problems = new ArrayList<>(budget == null ? timing.problems() : timing.failures(budget));
        if (work != null) {
            problems.addAll(options.baseline.settle(work, baseline, progress));
        }
        // A baseline that could not be saved fails too.
        boolean gate = budget != null || baseline != null || (options.baseline.given() && work == null);
        return new ReplayResult.Verdict(
                budget == null ? null : budget.toNanos() / 1e6, gate ? problems.isEmpty() : null, problems);
    }

    /** Where a launched command's output goes. The file stays, for a look after a failed gate. */
    private Path newLog() {
        try {
            Path log = Files.createTempFile("sonde-replay-", ".log");
            progress.step("Starting the server; its output goes to " + log);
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
                                ? "Check the server at " + options.traffic.origin() + ", or start it with -- COMMAND."
                                : server.current().describeEnd()));
            }
        }
    }
}
