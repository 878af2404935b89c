package dev.sonde.benchmarks.mine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Ratio;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.examples.FlatProgram;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.profile.format.RepeatableProfile;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Mines three programs of 300 methods with one idiom each, and compares the reported share with what removing it gains. */
public final class IdiomsBenchmark implements Benchmark {
    private static final Duration RUN = Duration.ofSeconds(12);
    private static final int ROUNDS = 3;
    private static final double NEAR = 0.1;

    @Override
    public String usage() {
        return "- whether mine finds three idioms in flat programs, and what removing each gains";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        boolean met = true;
        for (FlatProgram.Idiom idiom : FlatProgram.Idiom.values()) {
            Path folder = checkout.cache("idioms").resolve(idiom.name());
            FlatProgram wasteful = FlatProgram.build(folder.resolve("wasteful"), idiom, true);
            FlatProgram mended = FlatProgram.build(folder.resolve("mended"), idiom, false);
            Path file = folder.resolve("run.sonde");
            Timing.of(
                    checkout.sonde(
                            "record",
                            "--flow",
                            "--duration",
                            "24s",
                            "--out",
                            file,
                            "--",
                            wasteful.command(Duration.ofMinutes(1))),
                    folder.resolve("record.log"));
            List<JsonNode> patterns = checkout.json(folder.resolve("mine.json"), "mine", file, "--instances", 1000)
                    .path("patterns")
                    .valueStream()
                    .toList();
            ToLongFunction<JsonNode> rightLines = pattern -> pattern.path("instances")
                    .valueStream()
                    .filter(instance ->
                            wasteful.idiomLines().contains(instance.path("line").asInt()))
                    .count();
            JsonNode found = Collections.max(patterns, Comparator.comparingLong(rightLines));
            List<FlowGraph> graphs = Flow.ofRecording(new RepeatableProfile(file, 0))
                    .orElseThrow()
                    .graphs();
            DoubleSummaryStatistics methods =
                    graphs.stream().mapToDouble(FlowGraph::weight).summaryStatistics();
            List<List<Double>> times = Alternation.run(
                    ROUNDS, List.of(() -> mended.nanosPerRound(RUN), () -> wasteful.nanosPerRound(RUN)));
            Ratio left = Ratio.of(times.get(0), times.get(1), nanos -> nanos);
            double share = found.path("share").asDouble();
            out.printf(
                    Locale.ROOT,
                    "%s: rank %d, %s a hint, %d of %d instances on the idiom's lines; the hottest method has %.2f%%."
                            + " Share %.1f%%, gain %.1f%% (%.1f%% to %.1f%%).%n  %s%n",
                    idiom,
                    patterns.indexOf(found) + 1,
                    found.has("hint") ? "with" : "without",
                    rightLines.applyAsLong(found),
                    found.path("instances").size(),
                    100 * methods.getMax() / methods.getSum(),
                    100 * share,
                    100 * (1 - left.estimate()),
                    100 * (1 - left.high()),
                    100 * (1 - left.low()),
                    found.path("form").asText());
            met &= patterns.indexOf(found) < 3
                    && rightLines.applyAsLong(found)
                            >= 0.95 * wasteful.idiomLines().size()
                    && methods.getMax() <= 0.01 * methods.getSum()
                    && Math.abs(1 - left.estimate() - share) <= NEAR;
        }
        return met;
    }
}
