package dev.sonde.report.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.Amounts;
import dev.sonde.diagnose.CallProblems;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.diagnose.Threshold;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.report.text.LikelyProblem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Names the statements and outbound calls that a fleet's use cases repeat or wait long for. */
final class FleetProblems {
    private record Found(LikelyProblem problem, double millis) {}

    private FleetProblems() {}

    /** The costliest first. */
    static List<LikelyProblem> of(List<FleetUseCase> useCases, List<OutcallCost> outbound) {
        List<Found> found = new ArrayList<>();
        for (FleetUseCase useCase : useCases) {
            Map<String, List<OutcallCost>> loops = new LinkedHashMap<>();
            for (OutcallCost cost : outbound) {
                // The fleet's key hides the texts, and the statements that it hides are counted as one.
                if (!cost.useCase().equals(useCase.useCase()) || cost.text().isEmpty() || cost.callsEach() == null) {
                    continue;
                }
                if (CallProblems.canLoop(cost.text()) && callsEach(cost) >= Repeats.LEAST_IN_A_LOOP) {
                    loops.computeIfAbsent(callOf(cost).line(), absent -> new ArrayList<>())
                            .add(cost);
                } else if (isSlow(cost, useCase)) {
                    String figures = Amounts.time(1e6 * millisOfOne(cost)) + " a call";
                    found.add(found(callOf(cost).slowKind(), List.of(cost), figures));
                }
            }
            for (List<OutcallCost> loop : loops.values()) {
                double calls =
                        loop.stream().mapToDouble(FleetProblems::callsEach).sum();
                found.add(found(ProblemKind.N_PLUS_ONE, loop, Amounts.count(Math.rint(calls)) + " an execution"));
            }
        }
        return found.stream()
                .sorted(Comparator.comparingDouble(Found::millis).reversed())
                .map(Found::problem)
                .toList();
    }

    /** The median stands in for the mean latency, which a fleet's answer does not have. */
    private static boolean isSlow(OutcallCost cost, FleetUseCase useCase) {
        Threshold least = Threshold.of(callOf(cost).slowKind());
        Double latency = useCase.latency().p50Millis();
        return latency != null
                && callOf(cost).isSlowAt(millisOfOne(cost))
                && millisOfOne(cost) * callsEach(cost) >= least.share() * latency;
    }

    private static Found found(ProblemKind kind, List<OutcallCost> calls, String figures) {
        OutcallCost first = calls.get(0);
        return new Found(
                LikelyProblem.of(kind, callOf(first), first.useCase(), figures, List.of()),
                calls.stream()
                        .mapToDouble(cost -> requireNonNullElse(cost.millis(), 0.0))
                        .sum());
    }

    private static LikelyProblem.Call callOf(OutcallCost cost) {
        return new LikelyProblem.Call(
                cost.kind().equals(Event.SQL.name()),
                cost.text(),
                new Location(cost.method(), cost.file(), cost.line()));
    }

    private static double callsEach(OutcallCost cost) {
        return requireNonNullElse(cost.callsEach(), 0.0);
    }

    private static double millisOfOne(OutcallCost cost) {
        return requireNonNullElse(cost.millis(), 0.0) / (double) Math.max(1, cost.calls());
    }
}
