package dev.sonde.app.replay;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.report.text.Printable;
import dev.sonde.search.baseline.Baseline;
import dev.sonde.search.baseline.Work;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a replay counts the server's work, and what becomes of the counts.
 *
 * @param file holds the budgets to check
 * @param saved is written with budgets from this run
 * @param include the packages whose calls {@code saved} counts
 */
public record BaselineOptions(@Nullable Path file, @Nullable Path saved, List<String> include) {

    boolean given() {
        return file != null || saved != null;
    }

    /** Checks the options before anything is started, and reads the budgets if there are any to check. */
    @Nullable
    Baseline prepare(TargetSpec target, Path input) {
        if (given() && !target.given()) {
            throw new InputException(
                    "A baseline counts what the server does, so it needs a target. Add --pid N, --connect HOST:PORT or -- COMMAND.");
        }
        if (saved != null) {
            Outputs.requireReplaceable(saved, FileKinds.BASELINE, List.of(input));
        } else if (!include.isEmpty()) {
            throw new InputException("--include goes with --save-baseline, whose file then keeps it. Leave it out.");
        }
        if (file != null && saved != null) {
            throw new InputException("--baseline checks a file and --save-baseline writes one. Give one of them.");
        }
        return file == null ? null : Baseline.read(file);
    }

    /** Saves or checks the work, and returns the budgets that it is over. */
    List<String> settle(Work work, @Nullable Baseline baseline, Progress progress) {
        if (work.calls() == 0 && (baseline == null || baseline.calls() != null)) {
            throw new InputException(
                    "No included method ran, so a budget on calls would check nothing. Name the application's package with --include when you save the baseline.");
        }
        if (saved != null) {
            Baseline.of(work, include).write(saved);
            progress.step(Printable.line("Wrote the budgets to " + saved + "."));
        }
        return baseline == null ? List.of() : baseline.failures(work);
    }
}
