package dev.sonde.report.fleet;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The headline and the text of an application's level of detail. */
public final class FleetDetailText {
    private FleetDetailText() {}

    public static String headline(String app, DetailLevels.Detail detail) {
        return isEmpty(detail)
                ? "Nothing is set for " + app + ", and no instance of it has reported lately."
                : app + " has " + Amounts.plural(detail.rules().size(), "setting") + ".";
    }

    public static List<String> lines(Answer<DetailLevels.Detail> answer) {
        DetailLevels.Detail detail = answer.details();
        TextTable table = new TextTable("Slice", "Budget", "Interval", "For").alignRight(0, 1, 2);
        for (DetailSetting rule : detail.rules()) {
            Double millis = rule.intervalMillis();
            table.row(
                    rule.full() ? "full" : percent(rule.slice()),
                    rule.full() ? "none" : percent(rule.budget()),
                    millis == null ? "" : Durations.format(millis),
                    (rule.cohort() == null ? "all cohorts" : "cohort " + rule.cohort())
                            + (rule.hardware() == null ? "" : " on " + rule.hardware()));
        }
        detail.automatic()
                .forEach(one -> table.row(
                        percent(one.slice()),
                        "",
                        Durations.format(one.intervalMillis()),
                        "automatic: " + Amounts.plural(one.instances(), "instance") + " of " + one.release()
                                + (one.cohort().isEmpty() ? "" : " in cohort " + one.cohort())));
        return isEmpty(detail) ? List.of(Printable.line(answer.headline())) : table.lines();
    }

    private static boolean isEmpty(DetailLevels.Detail detail) {
        return detail.rules().isEmpty() && detail.automatic().isEmpty();
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
