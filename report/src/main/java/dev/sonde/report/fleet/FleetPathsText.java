package dev.sonde.report.fleet;

import dev.sonde.common.Amounts;
import dev.sonde.fleet.query.Usage;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The headline and the text of the steps and paths of a use case. */
public final class FleetPathsText {

    private static final int ROWS = 20;

    private FleetPathsText() {}

    public static String headline(Usage usage) {
        return usage.useCase() + ": " + Amounts.plural(usage.count(), "execution") + " on "
                + Amounts.plural(usage.instances(), "instance");
    }

    public static List<String> lines(Answer<Usage> answer, boolean verbose) {
        Usage usage = answer.details();
        int rows = verbose ? Integer.MAX_VALUE : ROWS;
        TextTable paths = new TextTable("%", "Path, without the steps that all take").alignRight(0);
        usage.paths().stream().limit(rows).forEach(way -> {
            String names = way.steps().stream().map(CodeNames::shortName).collect(Collectors.joining(" > "));
            paths.row(percent(way.probability()), way.steps().isEmpty() ? "(none of them)" : names);
        });
        TextTable pairs =
                new TextTable("%", "95% interval", "Reverse %", "Second step, given the first").alignRight(0, 1, 2);
        usage.together().stream().limit(rows).forEach(pair -> {
            String names = CodeNames.shortName(pair.first()) + " > " + CodeNames.shortName(pair.then());
            pairs.row(percent(pair.probability()), range(pair.low(), pair.high()), percent(pair.reverse()), names);
        });
        TextTable steps = new TextTable("%", "95% interval", "Calls each", "Step").alignRight(0, 1, 2);
        usage.steps().stream().limit(rows).forEach(step -> {
            String from = step.callers().stream()
                    .findFirst()
                    .map(caller -> ", from " + CodeNames.shortName(caller.method()))
                    .orElse("");
            String calls = Amounts.count(step.calls());
            steps.row(percent(step.probability()), range(step.low(), step.high()), calls, step.method() + from);
        });
        TextLines text = new TextLines().line(answer.headline());
        section(text, paths, usage.paths().size() - rows);
        section(text, pairs, usage.together().size() - rows);
        section(text, steps, usage.steps().size() - rows);
        return text.toList();
    }

    private static void section(TextLines text, TextTable table, int leftOut) {
        text.section(table);
        if (leftOut > 0) {
            text.line("and " + leftOut + " more (--verbose shows them)");
        }
    }

    private static String range(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null ? "" : percent(low) + " to " + percent(high);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f", 100 * share);
    }
}
