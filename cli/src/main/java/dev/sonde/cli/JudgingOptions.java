package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.DiffReport;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that says how a comparison is judged, and prints it. */
final class JudgingOptions {
    @Option(
            names = "--fdr",
            paramLabel = "X",
            converter = FractionConverter.class,
            description = "The false discovery rate over all methods (default: 1%%).")
    private double falseDiscoveryRate = DiffOptions.DEFAULT.falseDiscoveryRate();

    @Option(
            names = "--min-effect",
            paramLabel = "X",
            converter = FractionConverter.class,
            description =
                    "Ignore changes below this part of their use case's cost (default: 2%%, or --detect if less).")
    private @Nullable Double minEffect;

    @Option(
            names = "--detect",
            paramLabel = "X",
            converter = FractionConverter.class,
            description = "Also exit with 1 if the data are too few to show a change of this size.")
    private @Nullable Double detect;

    @Option(names = "--markdown", description = "Print the result as a pull-request comment.")
    private boolean markdown;

    DiffOptions options(@Nullable String event, List<String> include, Output output) {
        if (markdown && output.isJson()) {
            throw new InputException("--markdown and --json both write to standard output. Give one of them.");
        }
        return new DiffOptions(event, include, falseDiscoveryRate, minEffect(), detect);
    }

    private double minEffect() {
        double usual = DiffOptions.DEFAULT.minEffect();
        return minEffect != null ? minEffect : detect != null ? Math.min(usual, detect) : usual;
    }

    /**
     * Returns the exit code.
     *
     * @param next the command that shows more of a finding
     */
    int print(DiffReport report, DiffOptions options, Function<DiffFinding, List<String>> next, Output output) {
        Comparison comparison = report.toComparison();
        DiffWords words = new DiffWords(comparison, options);
        if (output.isJson()) {
            output.json(report);
        } else if (markdown) {
            DiffMarkdown.lines(comparison, words, report.warnings()).forEach(output::line);
        } else {
            DiffText.print(comparison, words, next, output);
        }
        return comparison.passed() ? ExitCode.DONE : ExitCode.GATE_FAILED;
    }
}
