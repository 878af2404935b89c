package dev.sonde.cli;

import dev.sonde.core.InputException;
import dev.sonde.core.TargetException;
import dev.sonde.core.agent.AgentSession;
import dev.sonde.core.target.Target;
import dev.sonde.search.Search;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.pool.RouteWeights;
import dev.sonde.search.request.Request;
import dev.sonde.search.request.RequestFile;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.traffic.Client;
import dev.sonde.search.traffic.Policy;
import dev.sonde.search.traffic.Pool;
import dev.sonde.search.trial.Lab;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "search",
        description = "Find the request sequences that make a server slowest, and the methods responsible.",
        customSynopsis = "sonde search --requests FILE... --url URL --out DIR [OPTIONS] (--pid N | -- COMMAND...)",
        preprocessor = Config.Expansion.class,
        footer = {
            "",
            "Example:",
            "  sonde search --requests session.har --url http://localhost:8080 --out found -- java -jar app.jar"
        })
final class SearchCommand implements Callable<Integer> {
    @Option(
            names = "--requests",
            required = true,
            arity = "1..*",
            paramLabel = "FILE",
            description = "The requests to build inputs from: any files that sonde requests reads.")
    private List<Path> files;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where result.json, report.html and the slowest inputs go.")
    private Path out;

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
        Policy policy = traffic.policy();
        RequestFile read = PoolOptions.read(files, output);
        TrafficOptions.warnSkipped(read.skipped(), output);
        Session session = sessions.open(files, read.requests(), policy, traffic, output);
        Pool pool = poolOptions.narrow(Pool.of(session.live(read.requests()), policy));
        traffic.warnDropped(pool.dropped(), output);
        List<Request> favoured = favoured(pool.requests(), options.breeding());
        List<Request> reset = resets.requests(policy, traffic, target, output);
        List<Request> setup = traffic.setup(policy, output);
        if (traffic.isDryRun()) {
            TrafficOptions.printDryRun(session, setup, reset, pool.requests(), pool.dropped(), output);
            return ExitCode.DONE;
        }
        target.require();
        SearchFolder folder = new SearchFolder(out, session.plan()::supplies);
        List<String> replayFlags = Stream.of(traffic.replayFlags(), session.replayFlags(), resets.replayFlags())
                .flatMap(List::stream)
                .toList();
        try (Client client = traffic.client(policy, session, List.of(setup, reset, pool.requests()));
                Server server = new Server(() -> target.openServer(traffic.origin(), folder.log(), true))) {
            client.setUp(setup);
            client.tryLogins();
            output.progress("Adding probes to JVM " + server.current().pid() + ".");
            try (Interrupt interrupt = Interrupt.listen(output);
                    AgentSession agent =
                            AgentSession.start(server.current().socket(), Tracer.plan(packages, options.fitness()))) {
                resets.install(client, reset, () -> {
                    output.detail("Restarting the server.");
                    server.restart();
                    client.setUp(setup);
                    agent.moveTo(server.current().socket());
                });
                output.progress(
                        "Warming up with " + Amounts.plural(pool.requests().size(), "request") + ".");
                SearchProgress progress =
                        new SearchProgress(output, options.fitness().unit());
                SearchResult result = new Search(options, pool.requests(), client, agent, System::nanoTime)
                        .favouring(favoured)
                        .run(now -> {
                            progress.show(now);
                            return !interrupt.requested();
                        });
                report(
                        SearchJson.save(
                                result, options, policy.origin().toString(), replayFlags, agent.skipped(), folder),
                        folder);
                failIfDead(result, server.current());
                if (server.current().launched()) {
                    agent.abandon();
                }
            }
        }
        return ExitCode.DONE;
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
        output.json(result, folder.result());
        folder.writeReport();
        result.warnings().forEach(output::warn);
        result.unprobed().forEach(one -> output.detail("no probes in " + one.name() + ": " + one.why()));
        if (output.isJson()) {
            output.json(result);
            output.progress("Report: " + Printable.line(folder.report().toString()));
            return;
        }
        List<String> replayFlags = new ArrayList<>(result.replayFlags());
        if (!target.command().isEmpty()) {
            replayFlags.addAll(List.of("--", "COMMAND"));
        }
        new SearchText(result, output).print(replayFlags);
        output.line("Report: " + Printable.line(folder.report().toString()));
    }

    private void failIfDead(SearchResult result, Target server) {
        Lab.Death death = result.death();
        if (death != null) {
            throw new TargetException(death.cause() + " The results so far are in " + out
                    + ", with the input that was in flight as in-flight.har. " + server.obituary());
        }
    }
}
