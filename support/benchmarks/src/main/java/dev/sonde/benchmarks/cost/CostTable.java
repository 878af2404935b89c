package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.TextTable;
import dev.sonde.common.stats.Quantiles;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints whatever rounds a part has. */
record CostTable(Part part, Results results) {
    private static final String RATIO = "%.3f";
    private static final String NONE = Mode.Kind.NONE.word();

    static ToDoubleFunction<Cost> cpu(int window) {
        return cost -> cost.microsARequest(window, ThreadKind::isHost);
    }

    static ToDoubleFunction<Cost> cpuWithoutCompilers(int window) {
        return cost -> cost.microsARequest(window, kind -> kind.isHost() && kind != ThreadKind.COMPILERS);
    }

    static ToDoubleFunction<Cost> p99(int window) {
        return cost -> cost.windows().get(window).p99Millis();
    }

    /** The number of windows, with the warm-up. */
    int windows() {
        return results.blocks().isEmpty()
                ? 0
                : results.blocks().get(0).costs().get(0).windows().size();
    }

    void print(PrintStream out) {
        if (results.blocks().isEmpty()) {
            return;
        }
        out.println("## " + part.word() + ", with " + results.blocks().get(0).conditions() + "\n");
        if (part == Part.ATTACH) {
            printAttaching(out);
        } else if (part == Part.STARTUP) {
            printStartUp(out);
        } else {
            for (int window = 1; window < windows(); window++) {
                out.print(part == Part.FIRST ? "Minute " + (window + 1) + ". " : "");
                printCpu(out, window);
                printThreads(out, window);
            }
            printRest(out);
        }
        printNotes(out);
    }

    private void printCpu(PrintStream out, int window) {
        out.printf(
                Locale.ROOT,
                "Without an agent a request takes %.0f microseconds of CPU time.%n%n",
                median(NONE, cpu(window)));
        TextTable table = new TextTable(
                List.of("Against no agent", "Rounds", "CPU", "Without compilers", "With idle time", "p99"));
        for (String mode : compared()) {
            table.add(List.of(
                    mode,
                    rounds(mode),
                    ratio(mode, cpu(window)),
                    ratio(mode, cpuWithoutCompilers(window)),
                    ratio(mode, cost -> cost.grossMicrosARequest(window)),
                    Estimate.ratio(results, mode, Estimate.baselines(mode), p99(window))
                            .describe("%.2f")));
        }
        table.print(out);
    }

    /** In hundredths of the CPU time of a JVM without an agent: first that JVM's own, and then what each mode adds. */
    private void printThreads(PrintStream out, int window) {
        List<ThreadKind> kinds =
                Stream.of(ThreadKind.values()).filter(ThreadKind::isHost).toList();
        TextTable table = new TextTable(Stream.concat(
                        Stream.of("Points of CPU", "Tool or collector"),
                        kinds.stream().map(kind -> kind.label))
                .toList());
        double point = mean(NONE, cpu(window)) / 100;
        List<String> bare = new ArrayList<>(List.of(NONE, ""));
        kinds.forEach(kind ->
                bare.add(format("%.1f", mean(NONE, cost -> cost.microsARequest(window, kind::equals)) / point)));
        table.add(bare);
        for (String mode : compared()) {
            double tool = mean(mode, cost -> cost.microsARequest(window, ThreadKind.TOOL::equals)) / point;
            List<String> row = new ArrayList<>(List.of(mode, tool == 0 ? "" : format("%.1f", tool)));
            for (ThreadKind kind : kinds) {
                Estimate added = Estimate.difference(
                        results,
                        mode,
                        Estimate.baselines(mode),
                        cost -> cost.microsARequest(window, kind::equals) / point);
                row.add(format("%+.1f", added.value()));
            }
            table.add(row);
        }
        table.print(out);
    }

    private void printRest(PrintStream out) {
        TextTable table = new TextTable(List.of(
                "Against no agent",
                part == Part.FIRST ? "CPU of minute 1" : "CPU of start and warm-up",
                "Resident MB",
                "Tool's or collector's MB",
                "Methods with counts"));
        for (String mode : compared()) {
            table.add(List.of(
                    mode,
                    ratio(mode, cost -> cost.grossMicrosARequest(0)),
                    added(mode, Cost::megabytes, "%+.0f"),
                    format("%.0f", mean(mode, Cost::toolMegabytes)),
                    format("%.0f", median(mode, cost -> cost.evidence().countedMethods()))));
        }
        table.print(out);
    }

    private void printStartUp(PrintStream out) {
        out.printf(
                Locale.ROOT,
                "Without an agent the first page is answered after %.2f s.%n%n",
                median(NONE, Cost::startMillis) / 1e3);
        TextTable table = new TextTable(List.of("Against no agent", "Rounds", "Seconds", "CPU", "Resident MB"));
        for (String mode : compared()) {
            table.add(List.of(
                    mode,
                    rounds(mode),
                    added(mode, cost -> cost.startMillis() / 1e3, "%+.2f"),
                    ratio(mode, cost -> cost.grossMicrosARequest(0)),
                    added(mode, Cost::megabytes, "%+.0f")));
        }
        table.print(out);
    }

    private void printAttaching(PrintStream out) {
        List<String> modes = results.modes().stream().map(Mode::name).toList();
        TextTable table = new TextTable(
                Stream.concat(Stream.of("In each round"), modes.stream()).toList());
        for (String figure : Attaching.FIGURES) {
            List<String> row = new ArrayList<>(List.of(figure));
            modes.forEach(mode -> row.add(results.costs(mode).stream()
                    .map(cost -> format("%.1f", cost.figures().getOrDefault(figure, Double.NaN)))
                    .collect(Collectors.joining(", "))));
            table.add(row);
        }
        table.print(out);
    }

    private void printNotes(PrintStream out) {
        for (Mode mode : results.modes()) {
            List<Cost> costs = results.costs(mode.name());
            if (!mode.words().isEmpty()) {
                out.println("- " + mode.name() + " is " + mode.kind().word() + " " + String.join(" ", mode.words()));
            }
            List<Cost> lacking = costs.stream()
                    .filter(cost -> !cost.evidence().lacks().isEmpty())
                    .toList();
            if (!lacking.isEmpty()) {
                out.println("- " + mode.name() + " DID NOT MEASURE ALL in " + lacking.size() + " of " + costs.size()
                        + " rounds. The first lacks "
                        + String.join(", ", lacking.get(0).evidence().lacks()) + ".");
            }
            if (mode.kind().isSonde()
                    && costs.stream().map(Cost::build).distinct().count() > 1) {
                out.println("- " + mode.name() + " mixes rounds of different builds of the agent.");
            }
        }
        out.println();
    }

    private List<String> compared() {
        return results.modes().stream()
                .map(Mode::name)
                .filter(name -> !name.equals(NONE))
                .toList();
    }

    private String rounds(String mode) {
        return Integer.toString(results.with(mode).size());
    }

    private String ratio(String mode, ToDoubleFunction<Cost> measure) {
        return Estimate.ratio(results, mode, Estimate.baselines(mode), measure).describe(RATIO);
    }

    private String added(String mode, ToDoubleFunction<Cost> measure, String number) {
        return Estimate.difference(results, mode, Estimate.baselines(mode), measure)
                .describe(number);
    }

    private double mean(String mode, ToDoubleFunction<Cost> measure) {
        return results.costs(mode).stream().mapToDouble(measure).average().orElseThrow();
    }

    private double median(String mode, ToDoubleFunction<Cost> measure) {
        return Quantiles.median(results.costs(mode), measure);
    }

    private static String format(String number, double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, number, value);
    }
}
