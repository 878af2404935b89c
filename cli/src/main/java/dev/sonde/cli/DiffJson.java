package dev.sonde.cli;

import dev.sonde.core.diff.Comparison;
import dev.sonde.core.diff.DiffOptions;
import dev.sonde.core.diff.Finding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The JSON fields of a comparison. */
record DiffJson(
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
        List<Path> before,
        List<Path> after,
        double warmUpSeconds,
        List<String> warnings) {

    record Change(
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
            @Nullable Double callRatio) {
        static Change of(Finding finding) {
            Finding.CallChange calls = finding.calls();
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
                    calls == null ? null : calls.ratio());
        }
    }

    record UseCase(
            String useCase,
            String basis,
            double share,
            long samplesBefore,
            long samplesAfter,
            @Nullable Double detectable,
            Comparison.@Nullable PerOperation perOperation) {
        static UseCase of(Comparison.UseCase useCase) {
            return new UseCase(
                    useCase.name(),
                    useCase.perOperation() == null ? "share" : "operation",
                    useCase.share(),
                    useCase.samplesBefore(),
                    useCase.samplesAfter(),
                    useCase.detectable(),
                    useCase.perOperation());
        }
    }

    static DiffJson of(
            Comparison comparison,
            DiffOptions options,
            List<Path> before,
            List<Path> after,
            Duration warmUp,
            List<String> warnings) {
        return new DiffJson(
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
                comparison.useCases().stream().map(UseCase::of).toList(),
                before.stream().map(Path::toAbsolutePath).toList(),
                after.stream().map(Path::toAbsolutePath).toList(),
                warmUp.toNanos() / 1e9,
                warnings);
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
