package dev.sonde.report.vertical;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.common.ShellWords;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import dev.sonde.vertical.explain.Explanation.Shift;
import dev.sonde.vertical.explain.Explanation.TooLittleData;
import java.util.List;
import java.util.Locale;

/** The headline and the text of an explanation. */
public final class ExplainText {
    private static final int IN_FULL = 3;

    private final TextLines text = new TextLines();
    private final ExplainResult result;

    private ExplainText(ExplainResult result) {
        this.result = result;
    }

    public static String headline(Explanation explanation) {
        TooLittleData lack = explanation.tooLittleData();
        if (lack != null && explanation.phenomena().isEmpty()) {
            return lack.summary();
        }
        int all = explanation.phenomena().size() + explanation.omitted();
        return explanation.subject().metric() + " is normally "
                + MetricWords.amount(
                        explanation.subject().normal(), explanation.subject().unit())
                + ". " + (all == 0 ? "No phenomenon was" : all == 1 ? "One phenomenon was" : all + " phenomena were")
                + " found in " + Durations.format(1e3 * explanation.subject().seconds()) + ".";
    }

    /** A phenomenon and its likely cause. */
    public static String finding(Phenomenon phenomenon) {
        return phenomenon.summary() + " ("
                + MetricWords.change(phenomenon.symptom().change()) + "). "
                + (phenomenon.causes().isEmpty()
                        ? "Cause unknown: nothing that was measured accounts for it."
                        : "Likely cause: " + phenomenon.causes().get(0).metric() + ".");
    }

    /** For a page: what could not be judged, unless the headline says so, and what was tried. */
    public static String evidence(Explanation explanation) {
        TooLittleData lack = explanation.tooLittleData();
        if (lack == null) {
            return basis(explanation);
        }
        return explanation.phenomena().isEmpty() ? "" : lack.summary() + " " + basis(explanation);
    }

    /** What was tried, and what counts as a finding. */
    private static String basis(Explanation explanation) {
        return explanation.phenomena().isEmpty()
                ? "A stretch counts from 25% worse for 3 s, and a spike from twice as bad."
                : Amounts.plural(explanation.subject().metricsTried(), "metric") + " in steps of "
                        + Durations.format(1e3 * explanation.subject().stepSeconds())
                        + " were tried. A likely cause rose at the same time and by enough; only the experiment proves it.";
    }

    public static List<String> lines(Answer<ExplainResult> answer, boolean verbose) {
        Explanation explanation = answer.details().explanation();
        TooLittleData lack = explanation.tooLittleData();
        ExplainText explained = new ExplainText(answer.details());
        TextLines text = explained.text.line(answer.headline());
        if (lack == null || !explanation.phenomena().isEmpty()) {
            explained.phenomena(explanation.phenomena(), verbose);
            text.line("");
            if (lack != null) {
                text.line(lack.summary());
            }
            explained.notes(explanation);
        }
        return text.next(answer.next()).toList();
    }

    private void phenomena(List<Phenomenon> phenomena, boolean verbose) {
        for (int i = 0; i < phenomena.size(); i++) {
            Phenomenon phenomenon = phenomena.get(i);
            boolean inFull = i < IN_FULL || verbose;
            if (inFull || i == IN_FULL) {
                text.line("");
            }
            text.line((i + 1) + ". " + finding(phenomenon));
            if (inFull) {
                evidence(phenomenon);
            }
        }
    }

    private void evidence(Phenomenon phenomenon) {
        TextTable table = new TextTable("Metric", "Normal", "During", "Change", "Score", "").alignRight(1, 2, 3, 4);
        row(table, phenomenon.symptom(), "", "");
        for (Cause cause : phenomenon.causes()) {
            String lag = cause.lagSeconds() > 0 ? Durations.format(1e3 * cause.lagSeconds()) + " earlier" : "";
            row(table, cause.shift(), String.format(Locale.ROOT, "%.2f", cause.score()), lag);
        }
        phenomenon.alsoRose().stream().limit(IN_FULL).forEach(shift -> row(table, shift, "", "also rose"));
        table.lines().forEach(row -> text.line("   " + row));
        if (!phenomenon.activity().methods().isEmpty()) {
            text.line("   Active then, as a share of "
                    + (phenomenon.activity().methodsBy().equals("cpu") ? "CPU" : "wall") + " time:");
            phenomenon
                    .activity()
                    .methods()
                    .forEach(method -> text.line(String.format(
                            Locale.ROOT,
                            "     %3.0f%% (normally %.0f%%; %s)  %s",
                            100 * method.during(),
                            100 * method.normal(),
                            Amounts.plural(method.samples(), "sample"),
                            method.method() + CodeNames.applicationLine(method.method(), method.applicationLine()))));
        }
        String file = ShellWords.join(List.of(result.file().toString()));
        if (!phenomenon.causes().isEmpty()) {
            text.line(
                    "   To confirm: " + phenomenon.causes().get(0).experiment().replace("FILE", file));
        } else if (result.hasWallSamples()) {
            List<Double> stretch = phenomenon.times().stretches().get(0);
            String times = String.format(Locale.ROOT, "--from %.2fs --until %.2fs", stretch.get(0), stretch.get(1));
            text.line("   To see the code: sonde top " + file + " --event wall " + times);
        }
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

    private void notes(Explanation explanation) {
        explanation.eventChecks().stream()
                .filter(check -> !check.found())
                .forEach(check -> text.line("No slowdown in the " + Durations.format(1e3 * check.windowSeconds()) + " "
                        + check.side() + " " + check.event() + ": " + MetricWords.change(check.change()) + " ("
                        + MetricWords.change(check.low()) + " to " + MetricWords.change(check.high()) + ") over "
                        + Amounts.plural(check.events(), "event") + "."));
        explanation
                .joined()
                .forEach(run -> text.line(String.format(
                        Locale.ROOT,
                        "%s adds %s, aligned at %s; the runs' courses then correlate at %.2f.",
                        run.file(),
                        Amounts.plural(run.metrics(), "metric"),
                        Amounts.plural(run.milestones(), "milestone"),
                        run.correlation())));
        text.lines(MetricWords.unavailable(explanation.unavailable())).line(basis(explanation));
    }
}
