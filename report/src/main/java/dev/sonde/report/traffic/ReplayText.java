package dev.sonde.report.traffic;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.report.traffic.ReplayResult.Step;
import dev.sonde.search.baseline.Work;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Words the result of a replay. */
public final class ReplayText {
    private static final int ROWS = 20;

    private ReplayText() {}

    public static Answer<ReplayResult> answer(ReplayResult result, List<String> warnings) {
        return Answer.of(headline(result.times()), result, warnings);
    }

    /** The table of the requests. */
    public static List<String> steps(Answer<ReplayResult> answer, boolean verbose) {
        List<Step> steps = answer.details().steps();
        boolean all = steps.size() <= ROWS || verbose;
        Comparator<Step> slowestFirst = Comparator.comparingDouble(Step::millis).reversed();
        List<Step> shown =
                all ? steps : steps.stream().sorted(slowestFirst).limit(ROWS).toList();
        TextTable table = new TextTable("User", "Step", "Status", "Time", "Request").alignRight(0, 1, 2, 3);
        for (Step step : shown) {
            Object status = step.status() == 0 ? "none" : step.status();
            table.row(step.user(), step.position(), status, Durations.format(step.millis()), step.request());
        }
        TextLines out = new TextLines().lines(table.lines());
        if (!all) {
            out.line("The slowest " + ROWS + " of " + steps.size() + " steps; --verbose lists all.");
        }
        return out.toList();
    }

    /** The headline and the verdict, which follow the table or the JSON. */
    public static List<String> conclusion(Answer<ReplayResult> answer) {
        TextLines out = new TextLines().line(answer.headline());
        Work work = answer.details().work();
        if (work != null) {
            out.line(String.format(
                    Locale.ROOT,
                    "One run: %,d calls, %,d queries, %,d HTTP calls, %s allocated.",
                    work.calls(),
                    work.queries(),
                    work.httpCalls(),
                    Amounts.of((double) work.allocatedBytes(), "bytes")));
        }
        ReplayResult.Verdict verdict = answer.details().verdict();
        verdict.problems().forEach(problem -> out.line((verdict.passed() == null ? "Note: " : "FAILED: ") + problem));
        if (Boolean.TRUE.equals(verdict.passed())) {
            Double budget = verdict.budgetMillis();
            out.line("Passed: within the " + (budget == null ? "baseline" : "budget of " + Durations.format(budget))
                    + ".");
        }
        return out.toList();
    }

    private static String headline(ReplayResult.Times times) {
        String total = Durations.format(times.millis());
        if (times.timedOut()) {
            return "At least " + total + ": a request timed out.";
        }
        int runs = times.runs().size();
        return "Took " + total + (runs > 1 ? ", the median of " + runs + " runs." : ".")
                + (times.repeatMillis() == null
                        ? ""
                        : " First run " + Durations.format(times.firstMillis()) + ", repeats "
                                + Durations.format(times.repeatMillis()) + ".");
    }
}
