package dev.sonde.diff;

import dev.sonde.profile.Event;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Diff} found. Findings are in {@link FindingOrder}'s order, and use cases have the largest share first.
 *
 * @param moved methods whose cost changed only as much as a neighbour's changed the other way
 * @param uncompared use cases that one side lacks, or ran under other conditions
 * @param tests how many hypotheses the false discovery rate is controlled over
 * @param detectable the largest {@link UseCase#detectable} among the main use cases; null if one could show nothing
 * @param shortfall null unless the data are too few to show {@link DiffOptions#detect}
 */
public record Comparison(
        Event event,
        Replication replication,
        int runsBefore,
        int runsAfter,
        List<DiffFinding> regressions,
        List<DiffFinding> improvements,
        List<String> moved,
        List<UseCase> useCases,
        List<String> uncompared,
        int tests,
        @Nullable Double detectable,
        @Nullable Shortfall shortfall,
        List<String> warnings) {

    /** What the noise was learnt from. */
    public enum Replication {
        RUNS,
        BLOCKS,
        SAMPLES
    }

    /**
     * One use case, or under an empty name the samples outside all.
     *
     * @param share of the whole profile's cost before
     * @param perOperation null where operations were not counted, so that shares were compared
     * @param detectable the change in a typical method that would be found four times in five; null if none would
     * @param latency null where too few executions were timed
     * @param allocation in bytes; null where it was not judged
     */
    public record UseCase(
            String name,
            double share,
            long samplesBefore,
            long samplesAfter,
            @Nullable PerOperation perOperation,
            @Nullable Double detectable,
            @Nullable Latency latency,
            @Nullable Amounts allocation) {}

    /** An amount for each operation, on both sides. */
    public record Amounts(double before, double after) {}

    /** A use case's latency on both sides. */
    public record Latency(Millis before, Millis after) {}

    /** To within 2%. */
    public record Millis(double mean, double p95, double p99) {}

    /**
     * The cost of one operation as measured, in the event's unit, with the machine's changes of speed left in.
     *
     * @param detectable the slowdown of all methods alike that would be found four times in five
     */
    public record PerOperation(
            double before, double after, double change, double low, double high, double detectable) {}

    /** How many more such runs each side needs to show the wanted change; null if no practical number would do. */
    public record Shortfall(double wanted, @Nullable Integer moreRuns) {}

    public Comparison with(List<DiffFinding> worse, List<DiffFinding> better, List<String> alsoUncompared) {
        return new Comparison(
                event,
                replication,
                runsBefore,
                runsAfter,
                worse,
                better,
                moved,
                useCases,
                Stream.concat(uncompared.stream(), alsoUncompared.stream())
                        .distinct()
                        .toList(),
                tests,
                detectable,
                shortfall,
                warnings);
    }

    /** Null where operations were not counted, so that there is no measured change. */
    public @Nullable Balance balance(UseCase useCase) {
        PerOperation measured = useCase.perOperation;
        if (measured == null) {
            return null;
        }
        double explained = Stream.concat(regressions.stream(), improvements.stream())
                .filter(one -> one.useCase().equals(useCase.name) && one.place().isInMethods())
                .mapToDouble(DiffFinding::change)
                .sum();
        return Balance.of(explained, new ChangeEstimate(measured.change, measured.low, measured.high));
    }

    public boolean passed() {
        return regressions.isEmpty() && shortfall == null;
    }
}
