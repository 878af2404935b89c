package dev.sonde.search.explain;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Request;
import dev.sonde.search.contrast.Bottlenecks;
import dev.sonde.search.contrast.LeadingMethod;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.explain.VariantMeasurer.Reading;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.InputFile;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import dev.sonde.search.value.MutationLimits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Groups the slow inputs by the method that leads in each, and explains one input of each group. */
public record SearchFindings(
        TrialRunner trials, Budget budget, MutationLimits limits, Fitness fitness, SlowAndFastTraces split) {
    private static final int MAX_FINDINGS = 6;
    private static final int MAX_FINDINGS_OF_SINGLES = 8;

    /** Of a finding's part of the budget; the rest is kept for its curve. */
    private static final double SHRINKING_SHARE = 0.55;

    /** A shorter input stands for a longer one that is no more than this much slower. */
    private static final double NEARLY = 1.4;

    /** Beside the worst, a request is a finding only if one method bears this much of its cost. */
    private static final double LEAST_SHARE = 0.25;

    private record Case(LeadingMethod cause, Reading reading) {}

    /** A case after its experiments. It gets its number and its files once all cases are in order. */
    private record Explained(
            Case from,
            VariantMeasurer measurer,
            List<SearchFinding.Parameter> parameters,
            @Nullable GrowthCurve curve) {}

    /** {@code repeats} holds, for each input that was measured again, its trials. What grows faster than its input comes first, then by cost. */
    public List<SearchFinding> explain(Collection<List<Trial>> repeats, Bottlenecks bottlenecks, FindingFiles files) {
        Map<String, Case> cases = new LinkedHashMap<>();
        for (Reading reading : slowest(repeats)) {
            bottlenecks
                    .cause(reading.slow().request())
                    .filter(cause -> cases.isEmpty() || cause.share() >= LEAST_SHARE)
                    .ifPresent(cause -> cases.merge(
                            identity(cause),
                            new Case(cause, reading),
                            (known, other) -> better(known.reading, other.reading) ? known : other));
        }
        List<Case> worst = cases.values().stream()
                .limit(limits.requests() == 1 ? MAX_FINDINGS_OF_SINGLES : MAX_FINDINGS)
                .toList();
        List<Explained> explained = new ArrayList<>();
        double end = budget.allowed();
        for (Case one : worst) {
            double from = budget.spent();
            // Half of what is left, and all of it for the last: the worst is also the slowest to experiment on.
            double part = (end - from) / Math.min(2, worst.size() - explained.size());
            explained.add(explain(one, from + SHRINKING_SHARE * part, from + part, end));
        }
        explained.sort(
                Comparator.comparing(one -> one.curve() == null || !one.curve().isSuperlinear()));
        List<SearchFinding> findings = new ArrayList<>();
        explained.forEach(one -> findings.add(save(one, findings.size() + 1, files)));
        return findings;
    }

    /**
     * What makes two findings the same. In a search of single requests the leading method is often a parser's one loop,
     * which leads to many bottlenecks, so the first methods beneath it count too.
     */
    private String identity(LeadingMethod cause) {
        return cause.method()
                + cause.through().stream().limit(limits.requests() == 1 ? 2 : 0).toList();
    }

    /** For each slow request, its median run in the input that shows it best. */
    private List<Reading> slowest(Collection<List<Trial>> repeats) {
        Map<Request, Reading> best = new LinkedHashMap<>();
        for (List<Trial> runs : repeats) {
            for (Request request :
                    runs.get(0).input().requests().stream().distinct().toList()) {
                List<Reading> readings = runs.stream()
                        .flatMap(trial -> costliest(trial, request).stream())
                        .sorted(Comparator.comparingDouble(this::cost))
                        .toList();
                if (split.slow().containsKey(request) && !readings.isEmpty()) {
                    best.merge(
                            request,
                            readings.get((readings.size() - 1) / 2),
                            (known, other) -> better(known, other) ? known : other);
                }
            }
        }
        return best.values().stream()
                .filter(one -> cost(one) >= split.threshold())
                .sorted(Comparator.comparingDouble(one -> -cost(one)))
                .toList();
    }

    private Optional<Reading> costliest(Trial trial, Request request) {
        return trial.observations().stream()
                .filter(one -> one.isMeasurement() && one.request().equals(request))
                .map(one -> new Reading(trial, one))
                .max(Comparator.comparingDouble(this::cost));
    }

    private boolean better(Reading one, Reading other) {
        int longer = Integer.compare(
                one.input().requests().size(), other.input().requests().size());
        return cost(one) * Math.pow(NEARLY, -longer) >= cost(other);
    }

    private double cost(Reading reading) {
        return reading.slow().cost(fitness);
    }

    private Explained explain(Case one, double shrinkUntil, double until, double end) {
        VariantMeasurer measurer = new VariantMeasurer(trials, fitness, limits, one.reading);
        Shrinking shrinking = new Shrinking(measurer);
        budget.allow(shrinkUntil);
        shrinking.dropRequests();
        List<SearchFinding.Parameter> parameters = List.of();
        if (limits.values()) {
            parameters = shrinking.dropParameters();
            shrinking.simplifyValues();
        }
        budget.allow(until);

        // A curve that stops short is worth nothing, so once begun it may borrow from the findings that follow.
        GrowthCurve curve = new Scaling(measurer, split.fast())
                .curve(() -> budget.allow((until + end) / 2))
                .orElse(null);
        return new Explained(one, measurer, parameters, curve);
    }

    private SearchFinding save(Explained one, int number, FindingFiles files) {
        Observation slow = one.measurer.least().slow();
        SavedInput input = one.measurer.least().trial().saved();
        return new SearchFinding(
                one.from.cause,
                SearchFinding.SlowRequest.of(slow.request(), slow.cost(fitness)),
                InputFile.save("finding-" + number, input, files),
                one.from.reading.input().requests().size(),
                one.parameters,
                one.curve,
                !one.measurer.wasCutShort(),
                files.saveTest(number, one.from.cause.method(), new LeastInput(input, slow.request(), one.curve)));
    }
}
