package dev.sonde.diff;

import dev.sonde.common.stats.FalseDiscovery;
import dev.sonde.diff.DiffFinding.Place;
import dev.sonde.profile.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges allocation and the garbage collector's CPU time, for the same work. Their cost falls on other threads than
 * those of the code that causes it, so no method's samples show it. Only growth is a finding.
 */
final class MemoryChanges {
    private static final String COLLECTOR = "(garbage collector)";

    /** The least growth that is reported. Escape analysis and the heap's sizing make smaller changes by themselves. */
    private static final double LEAST_RATIO = 1.25;

    /**
     * This part of all CPU time is added to the collector's, so that a run without any collection still has a ratio.
     */
    private static final double COLLECTOR_FLOOR = 0.01;

    /** One replicate, by use case. */
    private record Replicate(
            RunTotals totals, Map<String, UseCaseReplicate> cost, Map<String, UseCaseReplicate> allocation) {}

    /** An amount in each replicate that did any work, divided by that work. */
    private static final class Rates {
        final double[] each;
        final double mean;

        Rates(
                List<Replicate> side,
                ToDoubleFunction<Replicate> amount,
                ToDoubleFunction<Replicate> work,
                double floor) {
            List<Replicate> working =
                    side.stream().filter(one -> work.applyAsDouble(one) > 0).toList();
            each = working.stream()
                    .mapToDouble(one -> floor + amount.applyAsDouble(one) / work.applyAsDouble(one))
                    .toArray();
            mean = sum(working, amount) / sum(working, work);
        }
    }

    private final ComparisonDesign design;
    private final List<DiffFinding> inMethods;
    private final List<Replicate> before;
    private final List<Replicate> after;
    private final List<DiffFinding> candidates = new ArrayList<>();
    private final Map<String, Comparison.Amounts> allocations = new HashMap<>();
    private int tests;

    MemoryChanges(ComparisonDesign design, List<DiffFinding> inMethods) {
        this.design = design;
        this.inMethods = inMethods;
        boolean judged = design.options.judgesMemory() && design.isCpu();
        before = judged ? replicates(design.before) : List.of();
        after = judged ? replicates(design.after) : List.of();
        if (!judged) {
            return;
        }
        if (design.runs.stream().allMatch(run -> run.info().events().contains(Event.ALLOC))) {
            design.useCases.stream()
                    .filter(runs -> !runs.name.isEmpty() || design.useCases.size() == 1)
                    .forEach(this::judgeAllocation);
        }
        if (design.event.equals(Event.CPU) && design.runs.stream().allMatch(run -> run.whole().collectorMetered)) {
            judgeCollector(one -> one.totals.collectorNanos);
        } else if (Stream.of(design.before, design.after)
                .allMatch(side -> side.stream().anyMatch(CollectorThreads::couldShowIn))) {
            judgeCollector(one -> CollectorThreads.cost(one.totals));
        }
    }

    private List<Replicate> replicates(List<ComparedRun> runs) {
        return runs.stream()
                .flatMap(run -> design.replicateTotals(List.of(run)).stream()
                        .map(totals -> new Replicate(
                                totals, design.split(totals, design.eventOf(run)), design.split(totals, Event.ALLOC))))
                .toList();
    }

    /** In bytes for each operation; null where that was not measured. */
    Comparison.@Nullable Amounts allocation(String useCase) {
        return allocations.get(useCase);
    }

    /** Allocation is not reported beside a cause that is large enough to account for it. */
    List<DiffFinding> findings(double rate) {
        double cutoff = FalseDiscovery.cutoff(
                candidates.stream().mapToDouble(one -> one.size().p()), tests, rate);
        return candidates.stream()
                .filter(one -> one.size().p() <= cutoff && one.change() >= design.options.minEffect())
                .filter(one -> one.place() == Place.GC
                        || inMethods.stream().noneMatch(cause -> FindingOrder.accountsFor(cause, one)))
                .toList();
    }

    /** Operations or, where they were not counted, the cost that the same work would have had before. */
    private ToDoubleFunction<Replicate> work(UseCaseRuns runs, boolean isAfter) {
        double growth = 1
                + inMethods.stream()
                        .filter(found -> isAfter && found.useCase().equals(runs.name))
                        .mapToDouble(found -> found.change() / runs.scale())
                        .sum();
        return one -> {
            UseCaseReplicate unit = UseCaseReplicate.of(runs.name, one.cost);
            return runs.counted ? unit.operations : unit.total.value() / growth;
        };
    }

    private void judgeAllocation(UseCaseRuns runs) {
        Function<Replicate, UseCaseReplicate> unit = one -> UseCaseReplicate.of(runs.name, one.allocation);
        ToDoubleFunction<Replicate> bytes = one -> unit.apply(one).total.value();
        double samplesBefore = sum(before, one -> unit.apply(one).total.count());
        double samplesAfter = sum(after, one -> unit.apply(one).total.count());
        double workBefore = sum(before, work(runs, false));
        double workAfter = sum(after, work(runs, true));
        if (samplesBefore + samplesAfter < MethodCounts.TESTABLE_SAMPLES || !(workBefore > 0 && workAfter > 0)) {
            return;
        }
        tests++;
        // Less than one sample in each replicate cannot be told from none, so that much is added to both sides.
        double sampleBytes = (sum(before, bytes) + sum(after, bytes)) / (samplesBefore + samplesAfter);
        double floor = sampleBytes * before.size() / workBefore;
        Rates old = new Rates(before, bytes, work(runs, false), floor);
        Rates now = new Rates(after, bytes, work(runs, true), floor);
        if (runs.counted) {
            allocations.put(runs.name, new Comparison.Amounts(old.mean, now.mean));
        }
        double was = Math.max(old.mean, floor);
        if (now.mean < LEAST_RATIO * was) {
            return;
        }
        Shift shift = Shift.of(old.each, now.each, runs.replicatesAreRuns)
                .atLeast(samplingError(samplesBefore, samplesAfter));
        Map<String, Double> growth = new HashMap<>();
        before.forEach(one -> addOwn(unit.apply(one), -1 / workBefore, growth));
        after.forEach(one -> addOwn(unit.apply(one), 1 / workAfter, growth));
        String method = growth.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(runs.name);
        // Bytes are no part of the profile's cost, so allocation has no impact, and is ranked last.
        DiffFinding.Size size =
                ChangeEstimate.ofRatio(now.mean / was, shift.margin()).asSize(growthPValue(shift), 1, 0);
        addCandidate(method, runs.name, size, Place.ALLOC, samplesBefore, samplesAfter);
    }

    /** Only growth is looked for, so the test is one-sided. */
    private static double growthPValue(Shift shift) {
        return shift.shift() > 0 ? shift.pValue() / 2 : 1;
    }

    /** The standard error of the logarithm of a ratio of sample counts, with one sample added for each replicate. */
    private double samplingError(double samplesBefore, double samplesAfter) {
        return Math.sqrt(1 / (samplesBefore + before.size()) + 1 / (samplesAfter + after.size()));
    }

    private static void addOwn(UseCaseReplicate unit, double factor, Map<String, Double> byMethod) {
        unit.values.forEach((path, bytes) -> {
            if (!path.isEmpty()) {
                byMethod.merge(path.get(path.size() - 1), factor * bytes, Double::sum);
            }
        });
    }

    /**
     * The collector's threads also use some time whatever the work, and are slower on a slower machine. So their time
     * must have grown against the application's CPU time too.
     */
    private void judgeCollector(ToDoubleFunction<Replicate> cost) {
        ToDoubleFunction<Replicate> workBefore = collectorWork(false);
        ToDoubleFunction<Replicate> workAfter = collectorWork(true);
        double whole = design.costBefore / sum(before, workBefore);
        double floor = COLLECTOR_FLOOR * whole;
        double samplesBefore = sum(before, one -> CollectorThreads.samples(one.totals));
        double samplesAfter = sum(after, one -> CollectorThreads.samples(one.totals));
        double samplingError = after.stream().allMatch(one -> one.totals.collectorMetered)
                ? 0
                : samplingError(samplesBefore, samplesAfter);
        boolean areRuns = design.replicatesAreRuns();
        ToDoubleFunction<Replicate> ownCost = one -> value(one.cost, one.cost.keySet().stream());
        double costOfWork = sum(before, ownCost) / sum(before, workBefore);
        Rates old = new Rates(before, cost, workBefore, floor);
        Rates now = new Rates(after, cost, workAfter, floor);
        Rates least = sum(after, ownCost) / costOfWork > sum(after, workAfter)
                ? new Rates(after, cost, one -> ownCost.applyAsDouble(one) / costOfWork, floor)
                : now;
        tests++;
        if (!(least.mean + floor >= LEAST_RATIO * (old.mean + floor))) {
            return;
        }
        Shift shift = Shift.of(old.each, now.each, areRuns).atLeast(samplingError);
        double was = old.mean + floor;
        double is = now.mean + floor;
        ChangeEstimate change = new ChangeEstimate(
                (is - was) / whole, (is / shift.margin() - was) / whole, (is * shift.margin() - was) / whole);
        double pValue = growthPValue(Shift.of(old.each, least.each, areRuns).atLeast(samplingError));
        DiffFinding.Size size = change.asSize(pValue, old.mean / whole, change.change());
        addCandidate(COLLECTOR, "", size, Place.GC, samplesBefore, samplesAfter);
    }

    /**
     * The amount of work in a replicate, over all use cases. The collector serves them all at once, and another mix of
     * them must not look like a change. So each operation is weighted by what its use case allocated before, or by its
     * CPU time before if that gives the larger sum.
     */
    private ToDoubleFunction<Replicate> collectorWork(boolean isAfter) {
        record Weighted(ToDoubleFunction<Replicate> work, double bytes, double cost) {}
        List<Weighted> parts = new ArrayList<>();
        List<UseCaseRuns> working = design.namedUseCases();
        for (UseCaseRuns runs : working) {
            double done = sum(before, work(runs, false));
            double bytes = partBefore(runs, working, Replicate::allocation) / done;
            double cost = partBefore(runs, working, Replicate::cost) / done;
            parts.add(new Weighted(work(runs, isAfter), bytes, cost));
        }
        return one -> {
            double usual = Math.max(
                    sum(parts, part -> part.bytes * part.work.applyAsDouble(one)),
                    sum(parts, part -> part.cost * part.work.applyAsDouble(one)));
            // A use case that only one side ran makes garbage too, and is taken to make its share.
            double compared = value(one.cost, working.stream().map(runs -> runs.name));
            return compared > 0 ? usual * (1 + value(one.cost, design.uncompared.stream()) / compared) : 0;
        };
    }

    /** The use case's part, among the given ones, of what they cost or allocated before. */
    private double partBefore(
            UseCaseRuns runs, List<UseCaseRuns> among, Function<Replicate, Map<String, UseCaseReplicate>> units) {
        double own = sum(before, one -> value(units.apply(one), Stream.of(runs.name)));
        double all = sum(before, one -> value(units.apply(one), among.stream().map(other -> other.name)));
        return own > 0 ? own / all : 0;
    }

    private static double value(Map<String, UseCaseReplicate> units, Stream<String> useCases) {
        return useCases.mapToDouble(
                        name -> UseCaseReplicate.of(name, units).total.value())
                .sum();
    }

    private void addCandidate(
            String method,
            String useCase,
            DiffFinding.Size size,
            Place place,
            double samplesBefore,
            double samplesAfter) {
        candidates.add(new DiffFinding(
                method,
                useCase,
                size,
                DiffFinding.Origin.of(place),
                Math.round(samplesBefore),
                Math.round(samplesAfter),
                null,
                DiffFinding.Source.UNKNOWN,
                null));
    }

    private static <T> double sum(List<T> items, ToDoubleFunction<T> amount) {
        return items.stream().mapToDouble(amount).sum();
    }
}
