package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.search.Results.Arm;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.profile.Method;
import dev.sonde.search.evolve.Strategy;
import dev.sonde.search.trace.Fitness;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the runs that a subject's results lack: on one server as it is, and on one that can be delayed. */
record Experiment(Results results, Checkout checkout, PrintStream progress) {
    private static final int PASSES_FOR_THE_MEDIAN = 3;

    void complete() throws IOException, InterruptedException {
        runPlain();
        runDelayed();
    }

    private void runPlain() throws IOException, InterruptedException {
        List<Integer> seeds = unfinished(Arm.GENETIC, Arm.RANDOM);
        boolean surveyed = results.store().has(Results.CANDIDATES);
        if (seeds.isEmpty() && surveyed) {
            return;
        }
        try (ProbedServer server = start(List.of())) {
            warmUp(server);
            for (int seed : seeds) {
                for (Arm arm : missing(seed, Arm.GENETIC, Arm.RANDOM)) {
                    run(server, arm, seed, List.of());
                }
            }
            if (!surveyed) {
                Outcome first = results.of(Arm.GENETIC).get(0);
                results.store().write(Results.CANDIDATES, Candidates.survey(server, first));
            }
        }
    }

    private void runDelayed() throws IOException, InterruptedException {
        List<Integer> seeds = unfinished(Arm.DELAYED_GENETIC, Arm.DELAYED_RULES);
        if (seeds.isEmpty()) {
            return;
        }
        SavedResults store = results.store();
        Candidates candidates = results.candidates();
        Injector injector = new Injector(store.folder());
        List<Method> all =
                seeds.stream().flatMap(seed -> candidates.draw(seed).stream()).toList();
        try (ProbedServer server = start(List.of(injector.jvmFlag(all)))) {
            warmUp(server);
            for (int seed : seeds) {
                if (!store.has(Results.delays(seed))) {
                    // Measured anew for each seed, since the server grows quicker as its code is compiled.
                    injector.set(server.target().pid(), Delays.NONE);
                    double median = Quantiles.median(
                            server.measureEachRequest(PASSES_FOR_THE_MEDIAN), trial -> trial.cost(Fitness.TIME));
                    store.write(Results.delays(seed), new Delays(candidates.draw(seed), median));
                }
                Delays delays = store.read(Results.delays(seed), Delays.class);
                injector.set(server.target().pid(), delays);
                for (Arm arm : missing(seed, Arm.DELAYED_GENETIC, Arm.DELAYED_RULES)) {
                    run(server, arm, seed, arm == Arm.DELAYED_GENETIC ? delays.methods() : List.of());
                }
            }
        }
    }

    private List<Integer> unfinished(Arm one, Arm other) {
        return IntStream.rangeClosed(1, results.seeds())
                .filter(seed -> !missing(seed, one, other).isEmpty())
                .boxed()
                .toList();
    }

    /** The seeds take turns in which strategy goes first. */
    private List<Arm> missing(int seed, Arm one, Arm other) {
        return (seed % 2 == 1 ? Stream.of(one, other) : Stream.of(other, one))
                .filter(arm -> !results.store().has(arm.run(seed)))
                .toList();
    }

    private ProbedServer start(List<String> jvmFlags) throws IOException, InterruptedException {
        progress.println("Starting and warming up " + results.subject().label() + ".");
        Path folder = results.store().folder();
        return ProbedServer.start(results.subject(), checkout, folder, jvmFlags);
    }

    /** A run that is thrown away, or else the first strategy would meet cold code and look better for it. */
    private static void warmUp(ProbedServer server) {
        SearchRun.of(server, Strategy.GENETIC, 0, List.of());
    }

    private void run(ProbedServer server, Arm arm, int seed, List<Method> followed) {
        Outcome outcome = SearchRun.of(server, arm.strategy, seed, followed);
        results.store().write(arm.run(seed), outcome);
        progress.printf(
                Locale.ROOT,
                "%s %s: %d requests and %d generations in %.0f s.%n",
                results.subject().label(),
                arm.run(seed),
                outcome.requests(),
                outcome.generations().size(),
                outcome.seconds());
        outcome.warnings().forEach(warning -> progress.println("  warning: " + warning));
    }
}
