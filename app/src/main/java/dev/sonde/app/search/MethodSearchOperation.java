package dev.sonde.app.search;

import dev.sonde.app.LogSecrets;
import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.method.JunitTest;
import dev.sonde.app.method.MethodCall;
import dev.sonde.app.method.MethodSubject;
import dev.sonde.common.Amounts;
import dev.sonde.common.TargetException;
import dev.sonde.http.redact.StandIns;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.TrafficClient;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Target;
import dev.sonde.search.Search;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import dev.sonde.search.trial.LiveTarget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Finds the arguments that make one method slowest, in a JVM of its own, and writes a test for each. */
public final class MethodSearchOperation {
    /**
     * What to search.
     *
     * @param include the packages that get probes; empty for all outside the JDK
     * @param timeout for one call
     * @param launch says how to start a JVM; the target that it names is not used
     */
    public record Options(
            MethodSubject subject,
            Path out,
            List<String> include,
            SearchOptions search,
            Duration timeout,
            TargetSpec launch) {}

    private MethodSearchOperation() {}

    public static FinishedSearch run(Options options, Progress progress) {
        MethodSubject subject = options.subject;
        Fitness fitness = options.search.fitness();
        Policy policy = Policy.of(subject.origin().toString()).forSetup();
        try (SearchFolder folder = new SearchFolder(options.out, subject.seeds(), name -> false, progress::warn);
                Target jvm = options.launch
                        .launching(folder.command(subject))
                        .openServer(subject.origin(), folder::log, LogSecrets.NONE_KNOWN, true, progress);
                TrafficClient client =
                        new TrafficClient(policy, options.timeout, TrafficClient.UNLIMITED_RATE, Map.of())) {
            MethodCall call = subject.call();
            List<Request> seeds = withoutSecrets(subject.requests(call), progress);
            folder.prepareTests(new JunitTest(call, seeds, options.search.maxBytes()));
            progress.step("Warming up with " + Amounts.plural(seeds.size(), "seed") + ".");
            try (Progress.Stoppable ignored = progress.stoppable();
                    AgentSession agent = AgentSession.start(jvm.endpoint(), Tracer.plan(options.include, fitness))) {
                SearchResult result;
                try {
                    result = new Search(options.search, seeds, new LiveTarget(client, agent), System::nanoTime)
                            .ofMethod(call.owner() + "." + call.name())
                            .run(folder, new SearchProgress(progress, fitness.unit())::show);
                } catch (TargetException e) {
                    throw subject.explain(e);
                }
                return FinishedSearch.of(result, jvm, agent, folder, progress);
            }
        }
    }

    private static List<Request> withoutSecrets(List<Request> given, Progress progress) {
        StandIns standIns = new StandIns();
        List<Request> seeds = given.stream().map(standIns::putInto).toList();
        if (standIns.count() > 0) {
            progress.warn("The seeds hold what looks like " + Amounts.plural(standIns.count(), "secret")
                    + ". Made-up text of the same form takes the place of each, in the search and in its tests.");
        }
        return seeds;
    }
}
