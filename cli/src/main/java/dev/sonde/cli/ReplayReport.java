package dev.sonde.cli;

import dev.sonde.common.Durations;
import dev.sonde.http.replay.ReplayTimings;
import dev.sonde.http.traffic.ConcurrentRun;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.baseline.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The result of a replay, as its JSON fields and as text. The budget and {@code passed} are null without a gate. */
record ReplayReport(
        double millis,
        double firstMillis,
        @Nullable Double repeatMillis,
        List<Double> runs,
        boolean timedOut,
        long requestsSent,
        @Nullable Double budgetMillis,
        @Nullable Boolean passed,
        List<String> problems,
        @Nullable Work work,
        List<Row> steps) {
    private static final int ROWS = 20;

    record Row(int user, int position, String method, String url, int status, int savedStatus, double millis) {}

    static ReplayReport of(
            ReplayTimings timing,
            @Nullable Duration budget,
            long requestsSent,
            @Nullable Work work,
            List<String> overBudget,
            boolean gated) {
        List<ReplayTimings.StepResult> steps = timing.steps();
        List<String> problems = new ArrayList<>(budget == null ? timing.problems() : timing.failures(budget));
        problems.addAll(overBudget);
        return new ReplayReport(
                timing.millis(),
                timing.firstMillis(),
                timing.repeatMillis().orElse(null),
                timing.measuredRuns().stream().map(ConcurrentRun::millis).toList(),
                steps.stream().anyMatch(step -> step.exchange().outcome() == Exchange.Outcome.TIMED_OUT),
                requestsSent,
                budget == null ? null : budget.toNanos() / 1e6,
                gated ? problems.isEmpty() : null,
                problems,
                work,
                steps.stream().map(ReplayReport::row).toList());
    }

    private static Row row(ReplayTimings.StepResult step) {
        return new Row(
                step.user(),
                step.position(),
                step.saved().request().method(),
                step.saved().request().maskedUrl(),
                step.exchange().status(),
                step.saved().status(),
                step.millis());
    }

    void print(Output output) {
        if (output.isJson()) {
            output.json(this);
        } else {
            printSteps(output);
        }
        output.line(summary());
        if (work != null) {
            output.line(String.format(
                    Locale.ROOT,
                    "One run: %,d calls, %,d queries, %,d HTTP calls, %s allocated.",
                    work.calls(),
                    work.queries(),
                    work.httpCalls(),
                    Amounts.of((double) work.allocatedBytes(), "bytes")));
        }
        problems.forEach(problem -> output.line((passed == null ? "Note: " : "FAILED: ") + problem));
        if (Boolean.TRUE.equals(passed)) {
            output.line("Passed: within the "
                    + (budgetMillis == null ? "baseline" : "budget of " + Durations.format(budgetMillis)) + ".");
        }
    }

    private void printSteps(Output output) {
        boolean all = steps.size() <= ROWS || output.isVerbose();
        List<Row> shown = all
                ? steps
                : steps.stream()
                        .sorted(Comparator.comparingDouble(Row::millis).reversed())
                        .limit(ROWS)
                        .toList();
        TextTable table = new TextTable("User", "Step", "Status", "Time", "Request").alignRight(0, 1, 2, 3);
        for (Row row : shown) {
            table.row(
                    row.user(),
                    row.position(),
                    row.status() == 0 ? "none" : row.status(),
                    Durations.format(row.millis()),
                    row.method() + " " + row.url());
        }
        output.table(table);
        if (!all) {
            output.line("The slowest " + ROWS + " of " + steps.size() + " steps; --verbose lists all.");
        }
    }

    private String summary() {
        if (timedOut) {
            return "At least " + Durations.format(millis) + ": a request timed out.";
        }
        String total = Durations.format(millis) + (runs.size() > 1 ? ", the median of " + runs.size() + " runs." : ".");
        return "Took " + total
                + (repeatMillis == null
                        ? ""
                        : " First run " + Durations.format(firstMillis) + ", repeats " + Durations.format(repeatMillis)
                                + ".");
    }
}
