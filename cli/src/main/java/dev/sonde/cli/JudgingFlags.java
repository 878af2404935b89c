package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffOptions;
import dev.sonde.report.Answer;
import dev.sonde.report.diff.DiffMarkdown;
import dev.sonde.report.diff.DiffText;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The mixin that says how a comparison is judged, and prints it. */
final class JudgingFlags {
    @ArgGroup(validate = false, heading = "%nTuning of the statistical tests:%n")
    private Tuning tuning = new Tuning();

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
        double usual = DiffOptions.DEFAULT.minEffect();
        double minEffect = requireNonNullElse(tuning.minEffect, detect == null ? usual : Math.min(usual, detect));
        return new DiffOptions(event, include, tuning.falseDiscoveryRate, minEffect, detect);
    }

    /** Returns the exit code. */
    int print(Answer<Comparison> answer, Output output) {
        output.print(answer, markdown ? (shown, verbose) -> DiffMarkdown.lines(shown) : DiffText::lines);
        return answer.details().passed() ? ExitCode.DONE : ExitCode.GATE_FAILED;
    }

    static final class Tuning {
        @Option(
                names = "--fdr",
                paramLabel = "X",
                converter = FractionConverter.class,
                description = "The false discovery rate over all methods (default: 1%%).")
        double falseDiscoveryRate = DiffOptions.DEFAULT.falseDiscoveryRate();

        @Option(
                names = "--min-effect",
                paramLabel = "X",
                converter = FractionConverter.class,
                description =
                        "Ignore changes below this part of their use case's cost (default: 2%%, or --detect if less).")
        @Nullable
        Double minEffect;
    }
}
