package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.common.InputException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Genetic search against random search and against rules, and the ranking of injected delays. */
public final class SearchBenchmark implements Benchmark {
    private static final int MOST_SEEDS = 100;

    @Parameters(arity = "0..1", paramLabel = "FOLDER")
    private @Nullable Path given;

    @Option(names = "--seeds")
    private int seeds = 10;

    @Option(names = "--subject")
    private List<Subject> subjects = List.of(Subject.values());

    @Override
    public String usage() {
        return "[FOLDER] [--seeds N] [--subject shop|wiremock|fuseki]  GA-Prof's experiments. It makes the runs that"
                + " FOLDER lacks.";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        parse(arguments);
        System.setProperty("java.awt.headless", "true");
        Path folder = (given == null ? checkout.cache("search") : given).toAbsolutePath();
        List<Results> all = new ArrayList<>();
        for (Subject subject : subjects.stream().distinct().toList()) {
            // With the sizes in the name, runs of other sizes are never mixed in.
            Path own = folder.resolve(
                    subject.label() + "-" + subject.budget + "-" + subject.length + "-" + subject.population);
            Results results = new Results(subject, new SavedResults(Files.createDirectories(own)), seeds);
            new Experiment(results, checkout, System.err).complete();
            all.add(results);
        }
        out.printf(
                Locale.ROOT,
                "Seeds: %d; JDK %s; %d processors. A cell with a range is the mean, least and greatest over the seeds.%n",
                seeds,
                Runtime.version(),
                Runtime.getRuntime().availableProcessors());
        boolean met = new Tables(all, out).print();
        Path plot = folder.resolve("delay-ranks.svg");
        RankPlot.write(all, plot);
        out.println("\nThe delays' ranks by generation: " + plot);
        return met;
    }

    private void parse(List<String> arguments) {
        try {
            new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new InputException(e.getMessage() + "\nUsage: ./benchmark search " + usage(), e);
        }
        if (seeds < 1 || seeds > MOST_SEEDS) {
            throw new InputException("--seeds must be from 1 to " + MOST_SEEDS + ".");
        }
    }
}
