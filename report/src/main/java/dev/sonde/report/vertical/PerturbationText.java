package dev.sonde.report.vertical;

import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.perturb.Perturbation;
import java.util.List;
import java.util.stream.Stream;

/** The headline and the text of a specification's cost. */
public final class PerturbationText {

    private static final int LISTED = 15;

    private PerturbationText() {}

    public static String headline(Perturbation result) {
        Perturbation.Shift cost = result.cost();
        return cost == null
                ? "Runs of a fixed length without a use case do not show the cost. Add --use-case METHOD."
                : "The specification changes " + cost.metric() + " by " + change(cost) + ", over " + result.pairs()
                        + " pairs of runs.";
    }

    public static List<String> lines(Answer<Perturbation> answer, boolean verbose) {
        Perturbation result = answer.details();
        TextTable table = new TextTable("Metric, per " + result.per(), "Without", "With", "Change (95% interval)", "")
                .alignRight(1, 2);
        Stream.concat(
                        Stream.ofNullable(result.cost()),
                        result.shifts().stream().limit(verbose ? Long.MAX_VALUE : LISTED))
                .forEach(shift -> table.row(
                        shift.metric(),
                        MetricWords.amount(shift.without(), shift.unit()),
                        MetricWords.amount(shift.with(), shift.unit()),
                        change(shift),
                        shift.significant() ? "shifted" : ""));

        String advice = result.shifts().stream().anyMatch(Perturbation.Shift::significant)
                ? "Measure the shifted metrics in a run of their own: sonde record --split does, and sonde explain joins the runs."
                : "No other metric shifted significantly. More --pairs would show smaller shifts.";
        return new TextLines()
                .line(answer.headline())
                .line("")
                .lines(table.lines())
                .line("")
                .line(advice)
                .toList();
    }

    private static String change(Perturbation.Shift shift) {
        return MetricWords.change(shift.change())
                + (shift.change() == null
                        ? ""
                        : " (" + MetricWords.change(shift.low()) + " to " + MetricWords.change(shift.high()) + ")");
    }
}
