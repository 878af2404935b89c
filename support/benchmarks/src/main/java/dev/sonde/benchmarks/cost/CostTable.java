package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.common.stats.Quantiles;
import java.io.PrintStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The rounds of one workload, as ratios within each round, and whether they meet the targets. */
record CostTable(List<Map<Mode, Round.Cost>> rounds) {
    void print(PrintStream out) {
        out.printf(
                Locale.ROOT,
                "%-30s %6s  %-26s %-26s %10s %10s%n",
                "",
                "Rounds",
                "CPU against no agent",
                "Without compiler threads",
                "Start-up",
                "Memory");
        for (Mode mode : Mode.values()) {
            if (mode != Mode.BARE && with(mode).size() > 1) {
                double megabytes = added(mode, Round.Cost::megabytes);
                out.printf(
                        Locale.ROOT,
                        "%-30s %6d  %-26s %-26s %+7.0f ms %10s%n",
                        mode.label,
                        with(mode).size(),
                        describe(cpu(mode, Mode.BARE)),
                        describe(ratio(
                                mode, Mode.BARE, cost -> cost.cpuMicrosPerRequest() - cost.compilerMicrosPerRequest())),
                        added(mode, Round.Cost::startMillis),
                        Double.isNaN(megabytes) ? "" : String.format(Locale.ROOT, "%+.0f MB", megabytes));
            }
        }
        out.printf(
                Locale.ROOT,
                "Without an agent a request takes %.0f microseconds of CPU time. Fleet against Pyroscope's agent: %s%n",
                Quantiles.median(rounds, round -> of(round, Mode.BARE).cpuMicrosPerRequest()),
                describe(cpu(Mode.FLEET, Mode.PYROSCOPE)));
    }

    /** The targets that H2's figures miss. */
    List<String> misses(PrintStream out, List<Double> redraws) {
        Ratio timing = cpu(Mode.METHOD_TIMING, Mode.COUNT);
        out.println("Method timing against record --count: " + timing.describe());
        out.println("p99 in each redraw against before it: "
                + redraws.stream()
                        .map(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
                        .toList());
        Map<String, Boolean> targets = new LinkedHashMap<>();
        targets.put("fleet within 1%", cpu(Mode.FLEET, Mode.BARE).estimate() <= 1.01);
        targets.put(
                "fleet not significantly above Pyroscope's agent",
                cpu(Mode.FLEET, Mode.PYROSCOPE).low() <= 1);
        targets.put("fleet within 30 MB", added(Mode.FLEET, Round.Cost::megabytes) <= 30);
        targets.put("fleet within 300 ms of start-up", added(Mode.FLEET, Round.Cost::startMillis) <= 300);
        targets.put("p99 at most doubled in a redraw", Collections.max(redraws) <= 2);
        targets.put("record within 3%", cpu(Mode.RECORD, Mode.BARE).estimate() <= 1.03);
        targets.put(
                "record --count within 1.3 times", cpu(Mode.COUNT, Mode.BARE).estimate() <= 1.3);
        targets.put("record --count 15 times cheaper than method timing", timing.estimate() >= 15);
        targets.put("tracing within 1.7 times", cpu(Mode.TRACING, Mode.BARE).estimate() <= 1.7);
        targets.values().removeIf(met -> met);
        return List.copyOf(targets.keySet());
    }

    private Ratio cpu(Mode mode, Mode base) {
        return ratio(mode, base, Round.Cost::cpuMicrosPerRequest);
    }

    private Ratio ratio(Mode mode, Mode base, ToDoubleFunction<Round.Cost> measure) {
        List<Map<Mode, Round.Cost>> both = with(mode);
        return Ratio.of(
                both.stream().map(round -> of(round, mode)).toList(),
                both.stream().map(round -> of(round, base)).toList(),
                measure);
    }

    private double added(Mode mode, ToDoubleFunction<Round.Cost> measure) {
        return Quantiles.median(
                with(mode),
                round -> measure.applyAsDouble(of(round, mode)) - measure.applyAsDouble(of(round, Mode.BARE)));
    }

    private List<Map<Mode, Round.Cost>> with(Mode mode) {
        return rounds.stream().filter(round -> round.containsKey(mode)).toList();
    }

    private static Round.Cost of(Map<Mode, Round.Cost> round, Mode mode) {
        return Objects.requireNonNull(round.get(mode));
    }

    private static String describe(Ratio ratio) {
        return String.format(Locale.ROOT, "%.3f (%.3f to %.3f)", ratio.estimate(), ratio.low(), ratio.high());
    }
}
