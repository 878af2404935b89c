package dev.sonde.fleet.query;

import dev.sonde.common.InputException;
import dev.sonde.diff.ChangedLines;
import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.Diff;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.UseCaseNames;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two scopes with the statistics of {@link Diff}, under matched conditions. */
final class FleetDiff {
    /** Another machine speeds some methods up more than others, but seldom by this factor. */
    private static final double BEYOND_HARDWARE = 2;
    /** Call counts are looked up for this many of the first regressions, since each takes a query. */
    private static final int WITH_CALLS = 3;

    private final ComparisonSide before;
    private final ComparisonSide after;
    private final Function<UploadScope, SegmentQueries> queriesOf;

    FleetDiff(UploadScope old, UploadScope current, Function<UploadScope, SegmentQueries> queriesOf) {
        this.queriesOf = queriesOf;
        before = new ComparisonSide(queriesOf.apply(old));
        after = new ComparisonSide(queriesOf.apply(current));
    }

    Comparison compare(DiffOptions options) {
        boolean alone = before.basis.instances() == 1 && after.basis.instances() == 1;
        before.cut(alone);
        after.cut(alone);
        pairUseCases();
        Set<String> partial = new TreeSet<>(before.partial());
        partial.addAll(after.partial());
        MatchedConditions matching = MatchedConditions.of(before, after);
        List<String> warnings = matching.weigh();
        List<String> uncompared = matching.uncompared();
        uncompared.stream()
                .filter(useCase -> !partial.contains(useCase))
                .limit(10)
                .forEach(useCase -> warnings.add("The use case " + useCase
                        + " did not run on both sides under the same conditions, and is not compared."));
        Event event = FleetEvents.choose(
                options.event(), options.event() == null ? FleetEvents.stored(after.queries) : List.of());
        boolean withAllocation = options.judgesMemory()
                && event.equals(Event.CPU)
                && Stream.of(before, after).allMatch(side -> FleetEvents.hasAllocationWithCpu(side.queries, alone));
        List<Event> sampled = withAllocation ? List.of(event, Event.ALLOC) : List.of(event);
        Comparison found =
                Diff.compare(runs(before, sampled, options, partial), runs(after, sampled, options, partial), options);
        if (options.judgesMemory() && !sampled.contains(Event.ALLOC)) {
            warnings.add(
                    "Allocation was not judged, since too few instances uploaded samples of it with their CPU samples."
                            + " Sonde's agent uploads none; compare recordings with sonde diff.");
        }
        if (alone) {
            warnings.add(
                    "With one instance a side, its uploads stand in for instances: variation between JVMs is not covered, and may be reported as a change.");
        }
        boolean mixDiffers =
                !matching.cohorts() && Objects.equals(before.queries.scope.cohort(), after.queries.scope.cohort());
        if (mixDiffers) {
            warnings.add("The sides have no cohort in common on like machines, so a change may come from their users.");
        }
        if (!matching.machines()) {
            warnings.add(
                    "The sides have no machine in common: " + machines(before) + " before, " + machines(after)
                            + " after. Only a method that doubled or halved against the rest is put down to the code, and its change includes the machine's speed.");
        }
        if (!matching.ages()) {
            warnings.add(
                    "The sides have no JVMs of the same age, and a fresh JVM is slower than a warm one, so only the counts of statements and calls are put down to the code. Compare again later, or over a longer time.");
        }
        Stream.of(before, after)
                .flatMap(side -> side.outcomes.warnings().stream())
                .distinct()
                .forEach(warnings::add);
        warnings.addAll(found.warnings());
        Stream.of(before, after)
                .flatMap(side -> side.queries.names().warnings().stream())
                .findFirst()
                .ifPresent(warnings::add);
        boolean likeMix = before.useCaseCosts.hasMixOf(after.useCaseCosts);
        // The work that one side lost is outside its use cases, where it would pass for a change.
        boolean lostAlike = before.partial().equals(after.partial());
        Predicate<DiffFinding> confirmed = finding -> finding.isCounted()
                || (matching.ages()
                        && (lostAlike || !finding.useCase().isEmpty())
                        && (likeMix || finding.place() != DiffFinding.Place.GC)
                        && (matching.machines() || (finding.place().isInMethods() && beyondHardware(finding, found))));
        List<DiffFinding> regressions = new ArrayList<>();
        found.regressions().stream()
                .filter(confirmed)
                .forEach(finding -> regressions.add(located(finding, regressions.size() < WITH_CALLS)));
        List<DiffFinding> improvements = found.improvements().stream()
                .filter(confirmed)
                .map(finding -> located(finding, false))
                .toList();
        Comparison comparison = found.with(regressions, improvements, uncompared);
        return comparison.with(new Comparison.Sides(
                List.of(before.queries.scope.describe()),
                List.of(after.queries.scope.describe()),
                0,
                warnings,
                null,
                before.basis.instances(),
                after.basis.instances(),
                found.regressions().stream().filter(confirmed.negate()).toList()));
    }

    private void pairUseCases() {
        // Statuses came with templates.
        Set<String> ofPaths = Stream.of(before, after)
                .flatMap(side -> side.useCases().stream()
                        .filter(name -> !side.outcomes.statuses().containsKey(name)
                                && !side.outcomes.partial().contains(name)))
                .collect(Collectors.toSet());
        Map<String, String> names = UseCaseNames.paired(before.useCases(), after.useCases(), ofPaths);
        before.rename(names);
        after.rename(names);
    }

    private static List<ComparedRun> runs(
            ComparisonSide side, List<Event> sampled, DiffOptions options, Set<String> partial) {
        List<ComparedRun> runs = side.runs(sampled, options.judgesTimings(), partial);
        if (runs.isEmpty()) {
            throw new InputException(side.queries.scope.describe() + " has no "
                    + sampled.get(0).name() + " samples to compare yet. Collect for longer.");
        }
        return runs;
    }

    private static String machines(ComparisonSide side) {
        return side.cells.stream()
                .map(ComparisonSide.Cell::machine)
                .distinct()
                .sorted()
                .limit(3)
                .collect(Collectors.joining("; "));
    }

    private static boolean beyondHardware(DiffFinding finding, Comparison found) {
        Comparison.UseCase whole = found.useCases().stream()
                .filter(one -> one.name().equals(finding.useCase()))
                .findFirst()
                .orElseThrow();
        double factor = odds(finding.samplesAfter(), whole.samplesAfter())
                / odds(finding.samplesBefore(), whole.samplesBefore());
        return finding.place() != DiffFinding.Place.EVERYWHERE
                && (factor >= BEYOND_HARDWARE || factor <= 1 / BEYOND_HARDWARE);
    }

    private static double odds(long part, long whole) {
        return (part + 0.5) / (whole - part + 0.5);
    }

    private DiffFinding located(DiffFinding finding, boolean withCalls) {
        if (!ChangedLines.concern(finding)) {
            return finding;
        }
        SegmentQueries costly = (finding.change() > 0 ? after : before).queries;
        Map<String, String> files = costly.names().files();
        ChangedLines lines =
                new ChangedLines(finding, before.stacks(finding.useCase()), after.stacks(finding.useCase()));
        String owner =
                finding.method().substring(0, Math.max(0, finding.method().lastIndexOf('.')));
        String file = files.getOrDefault(owner, "");
        double callRatio = withCalls && !finding.useCase().isEmpty()
                ? callsEach(after, finding) / callsEach(before, finding)
                : Double.NaN;
        Location applicationLine = lines.inApplication(costly.codeScope(), files);
        return finding.at(new DiffFinding.Source(file, lines.inMethod(), applicationLine), callRatio);
    }

    /** The method's calls in one execution. NaN unless the interval is within a third of the estimate. */
    private double callsEach(ComparisonSide side, DiffFinding finding) {
        List<String> stored = side.storedNames(finding.useCase());
        if (stored.size() != 1) {
            return Double.NaN;
        }
        SegmentQueries queries = queriesOf.apply(side.queries.scope.inUseCase(stored.get(0)));
        double executions = side.cells.stream()
                .filter(cell -> cell.useCase().equals(finding.useCase()))
                .mapToDouble(ComparisonSide.Cell::executions)
                .sum();
        return CallEstimate.of(queries, "calls", side.queries.names().idsOf(Set.of(finding.method()))).values().stream()
                .reduce(CallEstimate::plus)
                .map(CallEstimate::total)
                .filter(calls -> calls.high() != null && calls.high() < 1.33 * calls.value())
                .map(calls -> calls.value() / executions)
                .orElse(Double.NaN);
    }
}
