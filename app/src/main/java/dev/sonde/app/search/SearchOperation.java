package dev.sonde.app.search;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.traffic.FlagSecrets;
import dev.sonde.app.traffic.InputSecrets;
import dev.sonde.app.traffic.PreparedSession;
import dev.sonde.app.traffic.RequestLoader;
import dev.sonde.app.traffic.RestartableTarget;
import dev.sonde.app.traffic.TrafficOptions;
import dev.sonde.app.traffic.TrafficPlan;
import dev.sonde.common.Amounts;
import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Pool;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.search.Search;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.evolve.Breeding;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.pool.RouteWeights;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.LiveTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the request sequences that make a server slowest, and the methods responsible. */
public final class SearchOperation {
    /**
     * What to search.
     *
     * @param files the requests to build inputs from
     * @param out the folder for the results
     * @param weights what each route costs in production
     * @param keepAssets whether to search style sheets, images and their like too
     * @param include the packages that get probes; empty for all outside the JDK
     */
    public record Options(
            List<Path> files,
            Path out,
            @Nullable Path weights,
            boolean keepAssets,
            List<String> include,
            SearchOptions search,
            TrafficOptions traffic,
            TargetSpec target) {}

    private SearchOperation() {}

    public static FinishedSearch run(Options options, Progress progress) throws InterruptedException {
        TrafficPlan plan = plan(options, new RequestLoader(progress, false));
        List<Request> favoured = favoured(options.weights, plan.requests(), options.search.breeding());
        options.target.require();
        Fitness fitness = options.search.fitness();
        FlagSecrets secrets = plan.session().flagSecrets();
        try (SearchFolder folder = new SearchFolder(
                        options.out, options.files, plan.session().plan()::supplies, progress::warn);
                TrafficClient client = plan.client();
                RestartableTarget server = new RestartableTarget(() -> options.target.openServer(
                        options.traffic.origin(), folder::log, plan.logSecrets(client), true, progress))) {

            InputSecrets store = new InputSecrets(plan.policy().origin(), progress);
            folder.prepareReplays(plan.replayFlags(), (file, input) -> store.keep(file, input, secrets.hidden()));
            client.setUp(plan.setup());
            client.tryLogins();
            progress.step("Adding probes to " + server.current().name() + ".");
            try (Progress.Stoppable ignored = progress.stoppable();
                    AgentSession agent =
                            AgentSession.start(server.current().endpoint(), Tracer.plan(options.include, fitness))) {
                plan.installReset(client, () -> {
                    progress.detail("Restarting the server.");
                    server.restart();
                    client.setUp(plan.setup());
                    agent.moveTo(server.current().endpoint());
                });
                progress.step(
                        "Warming up with " + Amounts.plural(plan.requests().size(), "request") + ".");
                SearchResult result = new Search(
                                options.search, plan.requests(), new LiveTarget(client, agent), System::nanoTime)
                        .favouring(favoured)
                        .run(folder, new SearchProgress(progress, fitness.unit())::show);
                return FinishedSearch.of(result, server.current(), agent, folder, progress);
            }
        }
    }

    /** What {@link #run} would send. */
    public static Answer<DryRun> dryRun(Options options, Progress progress) {
        TrafficPlan plan = plan(options, new RequestLoader(progress, true));
        // A dry run also shows a fault in the weights.
        favoured(options.weights, plan.requests(), options.search.breeding());
        return plan.dryRun();
    }

    private static TrafficPlan plan(Options options, RequestLoader loader) {
        TrafficOptions traffic = options.traffic;
        List<Request> requests = loader.read(options.files);
        PreparedSession session =
                traffic.sessions().prepare(options.files, requests, traffic, new FlagSecrets(Map.of()), loader);
        Pool all = Pool.of(session.live(requests), traffic.policy());
        Pool pool = options.keepAssets ? all : all.withoutAssets();
        return TrafficPlan.of(
                traffic, traffic.policy(), session, pool.requests(), pool.dropped(), options.target, loader);
    }

    /** Requests drawn by their weights. They take half of the first generation, so that the other routes are still tried. */
    private static List<Request> favoured(@Nullable Path weights, List<Request> pool, Breeding breeding) {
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
}
