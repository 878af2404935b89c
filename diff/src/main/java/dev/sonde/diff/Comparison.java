package dev.sonde.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Diff} found. Findings are in {@link FindingOrder}'s order, and use cases have the largest share first.
 * As JSON it is what {@code diff} prints, what a collector answers, and what a page is made from.
 *
 * @param moved methods whose cost changed only as much as a neighbour's changed the other way
 * @param uncompared use cases that one side lacks, that ran under other conditions, or that are partial
 * @param detectable the largest {@link UseCase#detectable} among the main use cases; null if one could show nothing
 * @param shortfall null unless the data are too few to show {@link DiffOptions#detect}
 */
@JsonPropertyOrder({"kind", "passed"})
public record Comparison(
        @JsonUnwrapped Basis basis,
        @Nullable Double detectable,
        @Nullable Shortfall shortfall,
        List<DiffFinding> regressions,
        List<DiffFinding> improvements,
        List<String> moved,
        List<UseCase> useCases,
        List<String> uncompared,
        @JsonUnwrapped Sides sides) {
    /** A hundredfold slowdown that would go unseen is as good as no data. */
    public static final double UNDETECTABLE = 100;

    /** Works out each use case's balance, so that it always agrees with the findings. */
    public Comparison {
        List<DiffFinding> findings =
                Stream.concat(regressions.stream(), improvements.stream()).toList();
        useCases =
                useCases.stream().map(useCase -> useCase.balancedWith(findings)).toList();
    }

    /**
     * What was measured, and how it was judged.
     *
     * @param fdr the false discovery rate
     * @param tests how many hypotheses that rate is controlled over
     */
    public record Basis(
            String event,
            String unit,
            Replication replication,
            int runsBefore,
            int runsAfter,
            double fdr,
            double minEffect,
            int tests) {}

    /**
     * What was compared, and the warnings about it.
     *
     * @param before the files of that side, or for a fleet its description
     * @param checksums of the files before and then of those after, by which a page knows them; null for a fleet
     * @param instancesBefore only for a fleet, as are the fields after it
     * @param unconfirmed slowdowns that may come from the conditions and not from the code
     */
    public record Sides(
            List<String> before,
            List<String> after,
            double warmUpSeconds,
            List<String> warnings,
            @Nullable List<String> checksums,
            @Nullable Long instancesBefore,
            @Nullable Long instancesAfter,
            @Nullable List<DiffFinding> unconfirmed) {
        /** The sides of a comparison that is not a fleet's. */
        public Sides(List<String> before, List<String> after, double warmUpSeconds, List<String> warnings) {
            this(before, after, warmUpSeconds, warnings, null, null, null, null);
        }

        public Sides withChecksums(List<String> ofFiles) {
            return new Sides(
                    before, after, warmUpSeconds, warnings, ofFiles, instancesBefore, instancesAfter, unconfirmed);
        }
    }

    /** What the noise was learnt from. */
    @EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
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
     * @param balance null where {@code perOperation} is
     * @param latency null where too few executions were timed
     * @param allocation in bytes; null where it was not judged
     * @param failures null unless their share rose, in which case no improvement is reported
     */
    @JsonPropertyOrder({"useCase", "basis"})
    public record UseCase(
            @JsonProperty("useCase") String name,
            double share,
            long samplesBefore,
            long samplesAfter,
            @Nullable Double detectable,
            @Nullable PerOperation perOperation,
            @Nullable Balance balance,
            @Nullable Latency latency,
            @Nullable Amounts allocation,
            @Nullable Failures failures) {
        @JsonProperty
        String basis() {
            return perOperation == null ? "share" : "operation";
        }

        private UseCase balancedWith(List<DiffFinding> findings) {
            if (perOperation == null) {
                return this;
            }
            double explained = findings.stream()
                    .filter(one -> one.useCase().equals(name) && one.place().isInMethods())
                    .mapToDouble(DiffFinding::change)
                    .sum();
            Balance sum =
                    Balance.of(explained, new ChangeEstimate(perOperation.change, perOperation.low, perOperation.high));
            return new UseCase(
                    name,
                    share,
                    samplesBefore,
                    samplesAfter,
                    detectable,
                    perOperation,
                    sum,
                    latency,
                    allocation,
                    failures);
        }
    }

    /**
     * The share of a use case's answers that failed.
     *
     * @param before null if that side has no statuses
     */
    public record Failures(@Nullable Double before, double after) {}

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
        List<String> all = Stream.concat(uncompared.stream(), alsoUncompared.stream())
                .distinct()
                .toList();
        return new Comparison(basis, detectable, shortfall, worse, better, moved, useCases, all, sides);
    }

    public Comparison with(Sides others) {
        return new Comparison(
                basis, detectable, shortfall, regressions, improvements, moved, useCases, uncompared, others);
    }

    public List<String> warnings() {
        return sides.warnings;
    }

    @JsonProperty
    String kind() {
        return "diff";
    }

    @JsonProperty
    public boolean passed() {
        return regressions.isEmpty() && shortfall == null;
    }
}
