package dev.sonde.cli;

import dev.sonde.common.Durations;
import dev.sonde.common.ShellWords;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import dev.sonde.vertical.explain.Explanation.Shift;
import dev.sonde.vertical.explain.Explanation.TooLittleData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** An explanation for the terminal. */
record ExplainText(Output output, Path file, boolean hasWallSamples) {
    private static final int IN_FULL = 3;

    void print(Explanation explanation) {
        List<Phenomenon> phenomena = explanation.phenomena();
        TooLittleData lack = explanation.tooLittleData();
        if (lack != null && phenomena.isEmpty()) {
            line(lack.summary());
        } else {
            phenomena(explanation);
            line("");
            if (lack != null) {
                line(lack.summary());
            }
            footing(explanation);
        }
        if (lack != null && !lack.stretches().isEmpty()) {
            line("To look into single slow executions: "
                    + ShellWords.join(List.of("sonde", "top", file.toString(), "--slow")));
        }
        line("Next: " + ShellWords.join(List.of("sonde", "view", file.toString())));
    }

    private void phenomena(Explanation explanation) {
        List<Phenomenon> phenomena = explanation.phenomena();
        int all = phenomena.size() + explanation.omitted();
        line(explanation.metric() + " is normally " + MetricWords.amount(explanation.normal(), explanation.unit())
                + ". " + (all == 0 ? "No phenomenon was" : all == 1 ? "One phenomenon was" : all + " phenomena were")
                + " found in " + Durations.format(1e3 * explanation.seconds()) + ".");
        for (int i = 0; i < phenomena.size(); i++) {
            Phenomenon phenomenon = phenomena.get(i);
            boolean inFull = i < IN_FULL || output.isVerbose();
            if (inFull || i == IN_FULL) {
                line("");
            }
            line((i + 1) + ". " + phenomenon.summary() + " ("
                    + MetricWords.change(phenomenon.symptom().change()) + "). "
                    + (phenomenon.causes().isEmpty()
                            ? "Cause unknown: nothing that was measured accounts for it."
                            : "Likely cause: " + phenomenon.causes().get(0).metric() + "."));
            if (inFull) {
                evidence(phenomenon);
            }
        }
    }

    private void evidence(Phenomenon phenomenon) {
        TextTable table = new TextTable("Metric", "Normal", "During", "Change", "Score", "").alignRight(1, 2, 3, 4);
        row(table, phenomenon.symptom(), "", "");
        for (Cause cause : phenomenon.causes()) {
            row(
                    table,
                    new Shift(cause.metric(), cause.unit(), cause.normal(), cause.during(), cause.change()),
                    String.format(Locale.ROOT, "%.2f", cause.score()),
                    cause.lagSeconds() > 0 ? Durations.format(1e3 * cause.lagSeconds()) + " earlier" : "");
        }
        phenomenon.alsoRose().stream().limit(IN_FULL).forEach(shift -> row(table, shift, "", "also rose"));
        table.lines().forEach(row -> line("   " + row));
        if (!phenomenon.methods().isEmpty()) {
            line("   Active then, as a share of " + (phenomenon.methodsBy().equals("cpu") ? "CPU" : "wall") + " time:");
            phenomenon
                    .methods()
                    .forEach(method -> line(String.format(
                            Locale.ROOT,
                            "     %3.0f%% (normally %.0f%%; %s)  %s",
                            100 * method.during(),
                            100 * method.normal(),
                            Amounts.plural(method.samples(), "sample"),
                            method.method() + CodeNames.applicationLine(method.method(), method.applicationLine()))));
        }
        if (phenomenon.causes().isEmpty() && !hasWallSamples) {
            return;
        }
        line(
                phenomenon.causes().isEmpty()
                        ? String.format(
                                Locale.ROOT,
                                "   To see the code: %s --event wall --from %.2fs --until %.2fs",
                                ShellWords.join(List.of("sonde", "top", file.toString())),
                                phenomenon.stretches().get(0).get(0),
                                phenomenon.stretches().get(0).get(1))
                        : "   To confirm: "
                                + phenomenon
                                        .causes()
                                        .get(0)
                                        .experiment()
                                        .replace("FILE", ShellWords.join(List.of(file.toString()))));
    }

    private static void row(TextTable table, Shift shift, String score, String note) {
        table.row(
                shift.metric(),
                MetricWords.amount(shift.normal(), shift.unit()),
                MetricWords.amount(shift.during(), shift.unit()),
                MetricWords.change(shift.change()),
                score,
                note);
    }

    private void footing(Explanation explanation) {
        explanation.eventChecks().stream()
                .filter(check -> !check.found())
                .forEach(check -> line("No dip in the " + Durations.format(1e3 * check.windowSeconds()) + " "
                        + check.side() + " " + check.event() + ": " + MetricWords.change(check.change()) + " ("
                        + MetricWords.change(check.low()) + " to " + MetricWords.change(check.high()) + ") over "
                        + Amounts.plural(check.events(), "event") + "."));
        explanation
                .joined()
                .forEach(run -> line(String.format(
                        Locale.ROOT,
                        "%s adds %s, aligned at %s; the runs' courses then correlate at %.2f.",
                        run.file(),
                        Amounts.plural(run.metrics(), "metric"),
                        Amounts.plural(run.milestones(), "milestone"),
                        run.correlation())));
        MetricWords.unavailable(explanation.unavailable()).forEach(this::line);
        line(
                explanation.phenomena().isEmpty()
                        ? "A stretch counts from 25% worse for 3 s, and a spike from twice as bad."
                        : Amounts.plural(explanation.metricsTried(), "metric") + " in steps of "
                                + Durations.format(1e3 * explanation.stepSeconds())
                                + " were tried. A likely cause rose at the same time and by enough; only the experiment proves it.");
    }

    private void line(String text) {
        output.line(Printable.line(text));
    }
}
