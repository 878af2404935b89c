package dev.sonde.diagnose;

import dev.sonde.common.Amounts;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.match.SupportThreshold;
import dev.sonde.mine.span.MineOptions;
import dev.sonde.mine.span.MiningLimits;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.format.RepeatableProfile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Takes from the mining of a flat profile the patterns that cost much and are spread over several methods. */
final class PatternProblems {
    private static final int LEAST_METHODS = 3;
    private static final int MOST_PATTERNS = 3;

    /** The hottest classes take well under a second. This bounds a recording that has the bytecode of all. */
    private static final Duration MINING_TIME = Duration.ofSeconds(15);

    private PatternProblems() {}

    /** A pattern's share of the mined code is taken for its share of the CPU time that no other problem has. */
    static List<Suspect> find(Period period, RepeatableProfile recording, Consumer<String> unchecked) {
        List<Suspect> found = new ArrayList<>();
        Flow flow = Flow.ofRecording(recording).orElse(null);
        UseCaseTime time = period.useCases.stream()
                .max(Comparator.comparingDouble(one -> StackTime.nanosOf(one.peek(CpuProblems::isCpu))))
                .orElse(null);
        if (flow == null || time == null) {
            return found;
        }
        MineOptions options = new MineOptions(
                new SupportThreshold(SupportThreshold.NO_SUPPORT, LEAST_METHODS),
                CostlyPatterns.USUAL_EDGES,
                false,
                Runtime.getRuntime().availableProcessors());
        MiningLimits limits = MiningLimits.of(MINING_TIME);
        CostlyPatterns patterns = CostlyPatterns.of(new Corpus(flow.graphs()), options, limits, MOST_PATTERNS, 1);
        limits.reached().ifPresent(limit -> unchecked.accept("mining was cut short; sonde mine goes on for longer"));
        List<StackTime> cpu = time.peek(CpuProblems::isCpu);
        double mined = flow.graphs().stream().mapToDouble(FlowGraph::weight).sum();
        for (CostlyPattern pattern : patterns.costly() ? patterns.list() : List.<CostlyPattern>of()) {
            double share = pattern.share() * Math.min(1, mined / Math.max(1, period.cpuNanos()));
            long samples = Math.round(pattern.share() * (double) flow.samples());
            CostlyPattern.Instance heaviest = pattern.instances().get(0);
            if (2 * heaviest.share() < pattern.share()
                    && time.reaches(ProblemKind.PATTERN, share * StackTime.nanosOf(cpu), samples)) {
                Suspect suspect = new Suspect(ProblemKind.PATTERN, time, "A costly pattern in many methods");
                suspect.nanos = share * StackTime.nanosOf(cpu);
                suspect.samples = samples;
                suspect.at = new Location(heaviest.method(), heaviest.file(), heaviest.line());
                suspect.event = Event.CPU;
                suspect.remedy = pattern.hint().isEmpty() ? null : pattern.hint();
                suspect.evidence.add(pattern.form());
                suspect.evidence.add("It takes " + Amounts.percent(share) + " of the CPU time, in "
                        + Amounts.plural(pattern.pattern().support().graphs(), "method")
                        + ". The line is that of its costliest instance.");
                found.add(suspect);
            }
        }
        return found;
    }
}
