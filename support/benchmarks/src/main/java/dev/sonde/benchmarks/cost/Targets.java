package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.cost.Mode.Kind;
import dev.sonde.benchmarks.measure.TextTable;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The cost targets, each judged by its estimate from the rounds at hand. */
final class Targets {
    private static final List<String> PYROSCOPE = List.of(Kind.PYROSCOPE.word());

    private final Map<Part, Results> results;
    private final TextTable table = new TextTable(List.of("Target", "At most", "Measured", "Verdict"));
    private boolean missed;

    Targets(Map<Part, Results> results) {
        this.results = results;
        cpu(Part.H2, Kind.FLEET, 1, 1.03);
        cpu(Part.H2, Kind.FLEET, 1, PYROSCOPE, "CPU against Pyroscope's agent", 1);
        cpu(Part.SHOP, Kind.FLEET, 1, 1.03);
        cpu(Part.WEBFLUX, Kind.FLEET, 1, 1.03);
        List<String> bare = Estimate.baselines(Kind.FIRST.word());
        for (int window = 1; window < Math.max(2, new CostTable(Part.FIRST, of(Part.FIRST)).windows()); window++) {
            String minute = " in minute " + (window + 1);
            cpu(Part.FIRST, Kind.FIRST, window, bare, "CPU" + minute, 1.05);
            Estimate p99 = Estimate.ratio(of(Part.FIRST), Kind.FIRST.word(), bare, CostTable.p99(window));
            judge(Part.FIRST, Kind.FIRST, "p99" + minute, 1.5, p99, "%.2f");
        }
        added(Part.STARTUP, Kind.FLEET, PYROSCOPE, "ms more than Pyroscope's agent", 0, Cost::startMillis);
        added(Part.SHOP, Kind.FLEET, PYROSCOPE, "MB more than Pyroscope's agent", 0, Cost::megabytes);
        for (Part part : List.of(Part.H2, Part.SHOP)) {
            cpu(part, Kind.RECORD, 1, 1.05);
            added(part, Kind.RECORD, bare, "MB more", 60, Cost::megabytes);
        }
        worst(Attaching.FIRST_SAMPLE, 3);
        worst(Attaching.LONGEST_PAUSE, 100);
        cpu(Part.H2, Kind.COUNT, 1, 1.3);
        cpu(Part.H2, Kind.TRACING, 1, 1.5);
    }

    /** Returns whether no target that was measured is missed. */
    boolean print(PrintStream out) {
        out.println("## Targets\n");
        table.print(out);
        return !missed;
    }

    private void cpu(Part part, Kind kind, int window, double most) {
        cpu(part, kind, window, Estimate.baselines(kind.word()), "CPU", most);
    }

    /**
     * The worse of the ratios with and without the compilers counts. A young JVM still compiles its own code, which
     * would otherwise dilute what an agent adds.
     */
    private void cpu(Part part, Kind kind, int window, List<String> bases, String what, double most) {
        Estimate all = Estimate.ratio(of(part), kind.word(), bases, CostTable.cpu(window));
        Estimate rest = Estimate.ratio(of(part), kind.word(), bases, CostTable.cpuWithoutCompilers(window));
        boolean diluted = rest.value() > all.value();
        judge(part, kind, what + (diluted ? ", without compilers" : ""), most, diluted ? rest : all, "%.3f");
    }

    private void added(
            Part part, Kind kind, List<String> bases, String what, double most, ToDoubleFunction<Cost> measure) {
        judge(part, kind, what, most, Estimate.difference(of(part), kind.word(), bases, measure), "%+.0f");
    }

    private void worst(String figure, double most) {
        double worst = of(Part.ATTACH).costs(Kind.ATTACH.word()).stream()
                .mapToDouble(cost -> cost.figures().getOrDefault(figure, Double.NaN))
                .max()
                .orElse(Double.NaN);
        judge(
                Part.ATTACH,
                Kind.ATTACH,
                figure + ", worst round",
                most,
                new Estimate(worst, Double.NaN, Double.NaN),
                "%.1f");
    }

    private void judge(Part part, Kind kind, String what, double most, Estimate estimate, String number) {
        String verdict;
        if (Double.isNaN(estimate.value())) {
            verdict = "not measured";
        } else if (of(part).costs(kind.word()).stream()
                .anyMatch(cost -> !cost.evidence().lacks().isEmpty())) {
            missed = true;
            verdict = "void, since the agent did not measure all";
        } else {
            missed |= estimate.value() > most;
            verdict = (estimate.value() > most ? "missed" : "met")
                    + (estimate.low() <= most && most < estimate.high() ? ", but the interval holds the target" : "");
        }
        String name = part.word().equals(kind.word()) ? part.word() : part.word() + ", " + kind.word();
        table.add(List.of(name + ": " + what, Double.toString(most), estimate.describe(number), verdict));
    }

    private Results of(Part part) {
        return Objects.requireNonNull(results.get(part));
    }
}
