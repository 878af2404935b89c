package dev.sonde.report.fleet;

import dev.sonde.fleet.query.Usage;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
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
        TextLines text = new TextLines().line(answer.headline());
        list(
                text,
                verbose,
                new TextTable("%", "Path, without the steps that all take").alignRight(0),
                usage.paths(),
                way -> List.of(
                        percent(way.probability()),
                        way.steps().isEmpty()
                                ? "(none of them)"
                                : way.steps().stream().map(CodeNames::shortName).collect(Collectors.joining(" > "))));
        list(
                text,
                verbose,
                new TextTable("%", "95% interval", "Reverse %", "Second step, given the first").alignRight(0, 1, 2),
                usage.together(),
                pair -> List.of(
                        percent(pair.probability()),
                        range(pair.low(), pair.high()),
                        percent(pair.reverse()),
                        CodeNames.shortName(pair.first()) + " > " + CodeNames.shortName(pair.then())));
        list(
                text,
                verbose,
                new TextTable("%", "95% interval", "Calls each", "Step").alignRight(0, 1, 2),
                usage.steps(),
                step -> List.of(
                        percent(step.probability()),
                        range(step.low(), step.high()),
                        Amounts.count(step.calls()),
                        step.method()
                                + step.callers().stream()
                                        .findFirst()
                                        .map(caller -> ", from " + CodeNames.shortName(caller.method()))
                                        .orElse("")));
        return text.toList();
    }

    private static <T> void list(
            TextLines text, boolean verbose, TextTable table, List<T> rows, Function<T, List<String>> cells) {
        rows.stream()
                .limit(verbose ? Integer.MAX_VALUE : ROWS)
                .forEach(row -> table.row(cells.apply(row).toArray()));
        text.section(table);
        if (rows.size() > ROWS && !verbose) {
            text.line("and " + (rows.size() - ROWS) + " more (--verbose shows them)");
        }
    }

    private static String range(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null ? "" : percent(low) + " to " + percent(high);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f", 100 * share);
    }
}
