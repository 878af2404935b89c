package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.report.text.Printable;
import dev.sonde.search.baseline.Baseline;
import dev.sonde.search.baseline.Work;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin of a replay that counts the server's work. */
final class BaselineOptions {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Exit with 1 if calls, queries or allocation are over this file's budgets. Needs a target.")
    private @Nullable Path file;

    @Option(
            names = "--save-baseline",
            paramLabel = "FILE",
            description = "Write such a file from this run, with some room.")
    private @Nullable Path saved;

    @Mixin
    private IncludeOptions include;

    private @Nullable Baseline baseline;

    boolean given() {
        return file != null || saved != null;
    }

    boolean gates() {
        return file != null;
    }

    /** Checks the flags and reads the file, before anything is started. */
    void prepare(TargetSpec target, Path input) {
        if (given() && !target.given()) {
            throw new InputException(
                    "A baseline counts what the server does, so it needs a target. Add --pid N, --connect HOST:PORT or -- COMMAND.");
        }
        if (saved != null) {
            Outputs.requireReplaceable(saved, FileKinds.BASELINE, List.of(input));
        } else if (!include.packages().isEmpty()) {
            throw new InputException("--include goes with --save-baseline, whose file then keeps it. Leave it out.");
        }
        if (file != null && saved != null) {
            throw new InputException("--baseline checks a file and --save-baseline writes one. Give one of them.");
        }
        baseline = file == null ? null : Baseline.read(file);
    }

    List<String> packages() {
        return baseline == null ? include.packages() : baseline.include();
    }

    /** Saves or checks the work, and returns the budgets that it is over. */
    List<String> settle(Work work, Output output) {
        if (work.calls() == 0 && (baseline == null || baseline.calls() != null)) {
            throw new InputException(
                    "No included method ran, so a budget on calls would check nothing. Name the application's package with --include when you save the baseline.");
        }
        if (saved != null) {
            Baseline.of(work, packages()).write(saved);
            output.step(Printable.line("Wrote the budgets to " + saved + "."));
        }
        return baseline == null ? List.of() : baseline.failures(work);
    }
}
