package dev.sonde.diff;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.profile.Event;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The JSON fields of a comparison.
 *
 * @param before the files of that side, or for a fleet its description
 * @param instancesBefore only for a fleet, as are the fields after it
 * @param unconfirmed slowdowns that may come from the conditions and not from the code
 */
public record DiffReport(
        String kind,
        boolean passed,
        String event,
        String unit,
        String replication,
        int runsBefore,
        int runsAfter,
        double fdr,
        double minEffect,
        int tests,
        @Nullable Double detectable,
        Comparison.@Nullable Shortfall shortfall,
        List<Change> regressions,
        List<Change> improvements,
        List<String> moved,
        List<UseCase> useCases,
        List<String> uncompared,
        List<String> before,
        List<String> after,
        double warmUpSeconds,
        List<String> warnings,
        @Nullable Long instancesBefore,
        @Nullable Long instancesAfter,
        @Nullable List<Change> unconfirmed) {
    /** A {@link DiffFinding}. */
    public record Change(
            String method,
            String useCase,
            double change,
            double low,
            double high,
            double p,
            double before,
            double impact,
            String place,
            String caller,
            List<String> through,
            long samplesBefore,
            long samplesAfter,
            @Nullable String reason,
            @Nullable Double callRatio,
            @Nullable String file,
            @Nullable Integer line,
            DiffFinding.@Nullable Timing timing) {
        static Change of(DiffFinding finding) {
            DiffFinding.CallChange calls = finding.calls();
            return new Change(
                    finding.method(),
                    finding.useCase(),
                    finding.change(),
                    finding.low(),
                    finding.high(),
                    finding.pValue(),
                    finding.before(),
                    finding.impact(),
                    word(finding.place()),
                    finding.caller(),
                    finding.through(),
                    finding.samplesBefore(),
                    finding.samplesAfter(),
                    calls == null ? null : word(calls.reason()),
                    calls == null ? null : calls.ratio(),
                    finding.file().isEmpty() ? null : finding.file(),
                    finding.line() == 0 ? null : finding.line(),
                    finding.timing());
        }

        DiffFinding finding() {
            return new DiffFinding(
                    method,
                    useCase,
                    change,
                    low,
                    high,
                    p,
                    before,
                    impact,
                    constant(DiffFinding.Place.class, place),
                    caller,
                    through,
                    samplesBefore,
                    samplesAfter,
                    reason == null || callRatio == null
                            ? null
                            : new DiffFinding.CallChange(constant(DiffFinding.Reason.class, reason), callRatio),
                    requireNonNullElse(file, ""),
                    requireNonNullElse(line, 0),
                    timing);
        }
    }

    /** A {@link Comparison.UseCase}. */
    public record UseCase(
            String useCase,
            String basis,
            double share,
            long samplesBefore,
            long samplesAfter,
            @Nullable Double detectable,
            Comparison.@Nullable PerOperation perOperation,
            @Nullable Balance balance,
            Comparison.@Nullable Latency latency,
            Comparison.@Nullable Amounts allocation) {
        static UseCase of(Comparison.UseCase useCase, @Nullable Balance balance) {
            return new UseCase(
                    useCase.name(),
                    useCase.perOperation() == null ? "share" : "operation",
                    useCase.share(),
                    useCase.samplesBefore(),
                    useCase.samplesAfter(),
                    useCase.detectable(),
                    useCase.perOperation(),
                    balance,
                    useCase.latency(),
                    useCase.allocation());
        }
    }

    public static DiffReport of(
            Comparison comparison,
            DiffOptions options,
            List<String> before,
            List<String> after,
            Duration warmUp,
            List<String> warnings) {
        return new DiffReport(
                "diff",
                comparison.passed(),
                comparison.event().name(),
                comparison.event().unit(),
                word(comparison.replication()),
                comparison.runsBefore(),
                comparison.runsAfter(),
                options.falseDiscoveryRate(),
                options.minEffect(),
                comparison.tests(),
                comparison.detectable(),
                comparison.shortfall(),
                comparison.regressions().stream().map(Change::of).toList(),
                comparison.improvements().stream().map(Change::of).toList(),
                comparison.moved(),
                comparison.useCases().stream()
                        .map(one -> UseCase.of(one, comparison.balance(one)))
                        .toList(),
                comparison.uncompared(),
                before,
                after,
                warmUp.toNanos() / 1e9,
                warnings,
                null,
                null,
                null);
    }

    public DiffReport ofFleet(long oldInstances, long newInstances, List<DiffFinding> doubtful) {
        return new DiffReport(
                kind,
                passed,
                event,
                unit,
                replication,
                runsBefore,
                runsAfter,
                fdr,
                minEffect,
                tests,
                detectable,
                shortfall,
                regressions,
                improvements,
                moved,
                useCases,
                uncompared,
                before,
                after,
                warmUpSeconds,
                warnings,
                oldInstances,
                newInstances,
                doubtful.stream().map(Change::of).toList());
    }

    public Comparison toComparison() {
        return new Comparison(
                new Event(event, unit),
                constant(Comparison.Replication.class, replication),
                runsBefore,
                runsAfter,
                regressions.stream().map(Change::finding).toList(),
                improvements.stream().map(Change::finding).toList(),
                moved,
                useCases.stream()
                        .map(one -> new Comparison.UseCase(
                                one.useCase,
                                one.share,
                                one.samplesBefore,
                                one.samplesAfter,
                                one.perOperation,
                                one.detectable,
                                one.latency,
                                one.allocation))
                        .toList(),
                uncompared,
                tests,
                detectable,
                shortfall,
                warnings);
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
