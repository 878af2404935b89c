package dev.sonde.benchmarks.search;

import dev.sonde.benchmarks.search.Results.Arm;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.profile.Method;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Prints the results as Markdown. */
record Tables(List<Results> all, PrintStream out) {
    private static final double LARGEST_P = 0.01;
    private static final double LEAST_A12 = 0.9;
    private static final int LEAST_CAPTURED = 8;
    private static final int METHODS_SHOWN = 5;

    /** Returns whether every subject met the targets. */
    boolean print() {
        runs();
        againstRandom("mean fitness of the last whole generation", Outcome::lastMeanMillis);
        againstRandom("the best individual, measured again", Outcome::bestMillis);
        delays();
        againstRules("delays in the top 10", Ranks::captured);
        againstRules("mean rank of the delays, where lower is better", Ranks::mean);
        rankings();
        leadingMethods();
        return targets();
    }

    private void runs() {
        table("Runs, as medians", "Subject", "Run", "Budget", "Length", "Population", "Sent", "Generations", "Seconds");
        for (Results results : all) {
            Subject subject = results.subject();
            for (Arm arm : Arm.values()) {
                List<Outcome> runs = results.of(arm);
                row(
                        subject.label(),
                        arm.label(),
                        subject.budget,
                        subject.length,
                        subject.population,
                        Math.round(Quantiles.median(runs, Outcome::requests)),
                        Math.round(
                                Quantiles.median(runs, run -> run.generations().size())),
                        Quantiles.median(runs, Outcome::seconds));
            }
        }
    }

    private void againstRandom(String measure, ToDoubleFunction<Outcome> value) {
        table("RQ1: " + measure + ", in ms", "Subject", "Genetic", "Random", "U", "p", "A12");
        for (Results results : all) {
            compare(results, values(results.of(Arm.GENETIC), value), values(results.of(Arm.RANDOM), value));
        }
    }

    private void delays() {
        table(
                "RQ2: nine delays under the genetic search",
                "Subject",
                "Candidates",
                "Delay in ms",
                "In the top 10",
                "Mean rank");
        for (Results results : all) {
            List<Ranks> ranks = results.ranks(Arm.DELAYED_GENETIC, Ranking.CONTRAST);
            row(
                    results.subject().label(),
                    results.candidates().methods().size(),
                    spread(values(results.delays(), Delays::millis)),
                    spread(values(ranks, Ranks::captured)),
                    spread(values(ranks, Ranks::mean)));
        }
    }

    private void againstRules(String measure, ToDoubleFunction<Ranks> value) {
        table("RQ3: " + measure, "Subject", "Genetic", "Rules", "U", "p", "A12");
        for (Results results : all) {
            compare(
                    results,
                    values(results.ranks(Arm.DELAYED_GENETIC, Ranking.CONTRAST), value),
                    values(results.ranks(Arm.DELAYED_RULES, Ranking.CONTRAST), value));
        }
    }

    private void rankings() {
        table(
                "The delays in three rankings of the genetic search's traces",
                "Subject",
                "Ranking",
                "In the top 10",
                "Mean rank");
        for (Results results : all) {
            for (Ranking ranking : Ranking.values()) {
                List<Ranks> ranks = results.ranks(Arm.DELAYED_GENETIC, ranking);
                row(
                        results.subject().label(),
                        ranking.title,
                        spread(values(ranks, Ranks::captured)),
                        spread(values(ranks, Ranks::mean)));
            }
        }
    }

    private void leadingMethods() {
        List<String> columns = new ArrayList<>(List.of("Subject", "Rank"));
        Arrays.stream(Ranking.values()).forEach(ranking -> columns.add(ranking.title));
        table("The leading methods without delays, for seed 1", columns.toArray());
        for (Results results : all) {
            Outcome first = results.of(Arm.GENETIC).get(0);
            for (int i = 0; i < METHODS_SHOWN; i++) {
                List<Object> cells = new ArrayList<>(List.of(results.subject().label(), i + 1));
                for (Ranking ranking : Ranking.values()) {
                    List<Method> methods = first.ranking(ranking);
                    cells.add(i < methods.size() ? "`" + methods.get(i).shortName() + "`" : "");
                }
                row(cells.toArray());
            }
        }
    }

    private boolean targets() {
        table(
                "Targets",
                "Subject",
                "Best individual: p < " + LARGEST_P + ", A12 at least " + LEAST_A12,
                "At least " + LEAST_CAPTURED + " delays in the top 10");
        boolean met = true;
        for (Results results : all) {
            MannWhitney best = MannWhitney.of(
                    values(results.of(Arm.GENETIC), Outcome::bestMillis),
                    values(results.of(Arm.RANDOM), Outcome::bestMillis));
            boolean beats = best.p() < LARGEST_P && best.a12() >= LEAST_A12;
            boolean captures = mean(values(results.ranks(Arm.DELAYED_GENETIC, Ranking.CONTRAST), Ranks::captured))
                    >= LEAST_CAPTURED;
            row(results.subject().label(), beats ? "met" : "missed", captures ? "met" : "missed");
            met &= beats && captures;
        }
        return met;
    }

    private void compare(Results results, double[] genetic, double[] other) {
        MannWhitney test = MannWhitney.of(genetic, other);
        row(
                results.subject().label(),
                spread(genetic),
                spread(other),
                test.u(),
                String.format(Locale.ROOT, "%.2g", test.p()),
                String.format(Locale.ROOT, "%.2f", test.a12()));
    }

    private static <T> double[] values(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static String spread(double[] values) {
        var summary = Arrays.stream(values).summaryStatistics();
        return String.format(
                Locale.ROOT, "%.1f (%.1f to %.1f)", summary.getAverage(), summary.getMin(), summary.getMax());
    }

    private void table(String title, Object... columns) {
        out.println("\n### " + title + "\n");
        row(columns);
        out.println("|" + String.join("", Collections.nCopies(columns.length, "---|")));
    }

    private void row(Object... cells) {
        for (Object cell : cells) {
            out.print("| " + (cell instanceof Double number ? String.format(Locale.ROOT, "%.1f", number) : cell) + " ");
        }
        out.println("|");
    }
}
