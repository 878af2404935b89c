package dev.sonde.cli;

import dev.sonde.cli.method.Call;
import dev.sonde.cli.method.JunitTest;
import dev.sonde.cli.method.MethodSubject;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestFile;
import dev.sonde.http.request.StandIns;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Pool;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Target;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.search.Search;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.pool.RouteWeights;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.TrialSupervisor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "search",
        description = "Find the request sequences that make a server slowest, and the methods responsible.",
        customSynopsis = {
            "sonde search --requests FILE... --url URL --out DIR [OPTIONS] (--pid N | --connect HOST:PORT | -- COMMAND...)",
            "       sonde search --method METHOD --classpath CP --seeds DIR [--out DIR] [OPTIONS]"
        },
        preprocessor = Config.Expansion.class,
        footer = {
            "",
            "Examples:",
            "  sonde search --method com.example.Parser.parse --classpath target/classes --seeds examples",
            "  sonde search --requests session.har --url http://localhost:8080 --out found -- java -jar app.jar"
        })
final class SearchCommand implements Callable<Integer> {
    @Option(
            names = "--requests",
            arity = "1..*",
            paramLabel = "FILE",
            description = "The requests to build inputs from: any files that sonde requests reads.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where result.json, report.html and the slowest inputs go (default with --method: found).")
    private @Nullable Path out;

    @Mixin
    private MethodOptions method;

    @Option(
            names = "--weights",
            paramLabel = "FILE",
            description =
                    "Start from the routes that cost most in production, as sonde fleet export --to weights wrote them.")
    private @Nullable Path weights;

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
    private PoolOptions poolOptions;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private EvolutionOptions evolution;

    @Mixin
    private TargetOptions target;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {
        SearchOptions options = evolution.options();
        List<String> packages = include.packages();
        MethodSubject subject = method.subject();
        if (subject != null) {
            return search(subject, evolution.forMethod(), packages);
        }
        if (files.isEmpty() || out == null) {
            throw new InputException("Missing required option: '" + (files.isEmpty() ? "--requests=FILE" : "--out=DIR")
                    + "'. See sonde search --help.");
        }
        Policy policy = traffic.policy();
        RequestFile read = PoolOptions.read(files, output);
        TrafficOptions.warnSkipped(read.skipped(), output);
        FlagSecrets secrets = new FlagSecrets(Map.of());
        Session session = sessions.open(files, read.requests(), policy, traffic, resets, secrets, output);
        Pool pool = poolOptions.narrow(Pool.of(session.live(read.requests()), policy));
        traffic.warnDropped(pool.dropped(), output);
        List<Request> favoured = favoured(pool.requests(), options.breeding());
        List<Request> reset = resets.requests(policy, traffic, target.spec(), output);
        List<Request> setup = traffic.setup(policy, output);
        if (traffic.isDryRun()) {
            TrafficOptions.printDryRun(session, setup, reset, pool.requests(), pool.dropped(), output);
            return ExitCode.DONE;
        }
        target.spec().require();
        List<String> replayFlags = Stream.of(traffic.replayFlags(), session.replayFlags(), resets.replayFlags(secrets))
                .flatMap(List::stream)
                .toList();
        try (SearchFolder folder = new SearchFolder(out, files, session.plan()::supplies, output::warn);
                TrafficClient client = traffic.client(policy, session, List.of(setup, reset, pool.requests()));
                RestartableTarget server = new RestartableTarget(
                        () -> target.spec().openServer(traffic.origin(), folder::log, true, output))) {
            Stream.of(setup, reset, pool.requests(), session.ownRequests())
                    .forEach(requests -> folder.logSecrets().add(requests, secrets.environment()));
            SecretKeeper keeper = new SecretKeeper(policy.origin(), output);
            folder.afterSaving((file, input) -> keeper.keep(file, input, secrets.hidden()));
            client.setUp(setup);
            client.tryLogins();
            output.step("Adding probes to " + server.current().name() + ".");
            try (Interrupt interrupt = Interrupt.listen(output);
                    AgentSession agent =
                            AgentSession.start(server.current().endpoint(), Tracer.plan(packages, options.fitness()))) {
                resets.install(client, reset, secrets, () -> {
                    output.detail("Restarting the server.");
                    server.restart();
                    client.setUp(setup);
                    agent.moveTo(server.current().endpoint());
                });
                output.step("Warming up with " + Amounts.plural(pool.requests().size(), "request") + ".");
                SearchResult result = run(
                        new Search(options, pool.requests(), client, agent, System::nanoTime).favouring(favoured),
                        options,
                        interrupt);
                report(
                        SearchJson.save(
                                result,
                                options,
                                policy.origin().toString(),
                                replayFlags,
                                agent.skipped(),
                                null,
                                folder),
                        folder);
                failIfDead(result, server.current(), folder);
                if (server.current().launched()) {
                    agent.abandon();
                }
            }
        }
        return ExitCode.DONE;
    }

    private int search(MethodSubject subject, SearchOptions options, List<String> packages) {
        if (!files.isEmpty() || traffic.hasUrl() || target.spec().given() || traffic.isDryRun()) {
            throw new InputException(
                    "--method starts a JVM of its own and sends it the seeds. Leave out --requests, --url, --dry-run and the target.");
        }
        Policy policy = Policy.of(subject.origin().toString()).forSetup();
        try (SearchFolder folder = new SearchFolder(
                        out == null ? Path.of("found") : out, subject.seeds(), name -> false, output::warn);
                Target jvm = target.spec()
                        .launching(folder.command(subject))
                        .openServer(subject.origin(), folder::log, true, output);
                TrafficClient client =
                        new TrafficClient(policy, traffic.timeout(), TrafficClient.UNLIMITED_RATE, Map.of())) {
            Call call = subject.call();
            StandIns standIns = new StandIns();
            List<Request> seeds =
                    subject.requests(call).stream().map(standIns::putInto).toList();
            if (standIns.count() > 0) {
                output.warn("The seeds hold what looks like " + Amounts.plural(standIns.count(), "secret")
                        + ". Made-up text of the same form takes the place of each, in the search and in its tests.");
            }
            output.step("Warming up with " + Amounts.plural(seeds.size(), "seed") + ".");
            try (Interrupt interrupt = Interrupt.listen(output);
                    AgentSession agent = AgentSession.start(jvm.endpoint(), Tracer.plan(packages, options.fitness()))) {
                SearchResult result;
                try {
                    result = run(new Search(options, seeds, client, agent, System::nanoTime), options, interrupt);
                } catch (TargetException e) {
                    throw subject.explain(e);
                }
                report(
                        SearchJson.save(
                                result,
                                options,
                                policy.origin().toString(),
                                List.of(),
                                agent.skipped(),
                                new JunitTest(call, seeds, options.maxBytes()),
                                folder),
                        folder);
                failIfDead(result, jvm, folder);
                agent.abandon();
            }
        }
        return ExitCode.DONE;
    }

    private SearchResult run(Search search, SearchOptions options, Interrupt interrupt) {
        SearchProgress progress = new SearchProgress(output, options.fitness().unit());
        return search.run(now -> {
            progress.show(now);
            return !interrupt.requested();
        });
    }

    /** They take half of the first generation, so that the other routes are still tried. */
    private List<Request> favoured(List<Request> pool, Breeding breeding) {
        if (weights == null) {
            return List.of();
        }
        if (breeding.strategy() != Strategy.GENETIC) {
            throw new InputException("--weights works with the genetic strategy only. Leave out one of the two.");
        }
        List<Request> drawn = RouteWeights.read(weights)
                .draw(pool, Math.max(1, breeding.population() * breeding.users() * breeding.length() / 2));
        if (drawn.isEmpty()) {
            throw new InputException(
                    "No route in " + weights + " matches a request. Check that both are of one application.");
        }
        return drawn;
    }

    private void report(SearchJson result, SearchFolder folder) {
        folder.save(result);
        result.warnings().forEach(output::warn);
        result.unprobed().forEach(one -> output.detail("no probes in " + one.name() + ": " + one.why()));
        if (output.isJson()) {
            output.json(result);
            output.step("Report: " + Printable.line(folder.report().toString()));
            return;
        }
        List<String> replayFlags = new ArrayList<>(result.replayFlags());
        if (!target.spec().command().isEmpty()) {
            replayFlags.addAll(List.of("--", "COMMAND"));
        }
        new SearchText(result, output).print(replayFlags);
        output.line("Report: " + Printable.line(folder.report().toString()));
    }

    private static void failIfDead(SearchResult result, Target server, SearchFolder folder) {
        TrialSupervisor.Death death = result.death();
        if (death != null) {
            throw new TargetException(death.cause() + " The results so far are in "
                    + folder.result().getParent() + ", with the input that was in flight as in-flight.har. "
                    + server.describeEnd());
        }
    }
}
