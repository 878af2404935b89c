package dev.sonde.report.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.Amounts;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.fleet.query.Top;
import dev.sonde.profile.Event;
import dev.sonde.profile.Statuses;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.LikelyProblem;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.report.top.LatencyText;
import dev.sonde.report.top.OutcomesText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The headline and the text of a fleet's costliest methods and use cases. */
public final class FleetTopText {
    private static final int MOST_PROBLEMS = 5;

    private FleetTopText() {}

    public static String headline(Top top) {
        return top.subject().app()
                + (top.subject().release() == null ? "" : " " + top.subject().release()) + ": "
                + top.totals().event()
                + ", " + Amounts.of(top.totals().total(), top.totals().unit()) + " in "
                + Amounts.plural(top.totals().samples(), "sample")
                + ", from " + Amounts.plural(top.basis().instances(), "instance") + " in "
                + Amounts.plural(top.basis().uploads(), "upload");
    }

    public static List<LikelyProblem> problems(Top top) {
        return FleetProblems.of(top.useCases(), requireNonNullElse(top.outbound(), List.of())).stream()
                .limit(MOST_PROBLEMS)
                .toList();
    }

    /**
     * The likely problems, use cases, outbound calls and methods.
     *
     * @param limit the most use cases, or 0 for all; the collector has already limited the other lists
     */
    public static List<String> lines(Answer<CollectorReply<Top>> answer, int limit, boolean verbose) {
        Top top = answer.details().value();
        TextLines text = new TextLines().line(answer.headline());
        for (LikelyProblem problem : problems(top)) {
            text.line("")
                    .line(problem.sentence())
                    .line("   call    " + CodeNames.statement(problem.statement(), verbose))
                    .line("   fix     " + problem.remedy());
        }
        text.section(useCases(top, limit));
        Map<String, Statuses> statuses = new LinkedHashMap<>();
        for (FleetUseCase one : costliest(top, limit)) {
            if (one.statuses() != null) {
                statuses.put(one.useCase(), one.statuses());
            }
        }
        text.section(OutcomesText.statuses(statuses));
        new LatencyText(text, Integer.MAX_VALUE, verbose).outbound(requireNonNullElse(top.outbound(), List.of()));
        text.line("").lines(methods(top).lines());
        CodeNames.jvmThreads(
                        requireNonNullElse(top.jvmThreads(), Map.of()),
                        cost -> amount(top, cost) + " (" + share(top, cost) + "%)")
                .ifPresent(line -> text.line("").line(line));
        return text.line("").next(answer.next()).toList();
    }

    private static List<FleetUseCase> costliest(Top top, int limit) {
        return top.useCases().stream()
                .sorted(Comparator.comparingDouble(FleetUseCase::total).reversed())
                .limit(limit == 0 ? Integer.MAX_VALUE : limit)
                .toList();
    }

    private static TextTable useCases(Top top, int limit) {
        TextTable table = new TextTable("Count", "Instances", "p50", "p99", "Cost each", "Cost", "%", "Use case")
                .alignRight(0, 1, 2, 3, 4, 5, 6);
        costliest(top, limit)
                .forEach(one -> table.row(
                        Amounts.count((double) one.count()),
                        Amounts.count((double) one.instances()),
                        one.partial() ? "unknown" : millis(one.latency().p50Millis()),
                        one.partial() ? "unknown" : millis(one.latency().p99Millis()),
                        one.partial() ? "unknown" : amount(top, requireNonNullElse(one.perOperation(), 0.0)),
                        amount(top, one.total()),
                        share(top, one.total()),
                        one.useCase() + (one.partial() ? " (partial)" : "")));
        return table;
    }

    private static TextTable methods(Top top) {
        TextTable table = new TextTable(
                        "Own", "%", "95% interval", "Self", "%", "Inclusive", "%", "Calls", "95% interval", "Method")
                .alignRight(0, 1, 2, 3, 4, 5, 6, 7, 8);
        for (Top.Row row : top.methods()) {
            Top.Blamed blamed = row.blamed();
            Top.Counted counted = row.counted();
            Long calls = counted.calls();
            String atLeast = Boolean.TRUE.equals(counted.callsPartial()) ? ">" : "";
            double estimate = (double) Math.max(1, requireNonNullElse(calls, 1L));
            String line = CodeNames.applicationLine(row.method(), blamed.applicationLine());
            table.row(
                    amount(top, blamed.own()),
                    share(top, blamed.own()),
                    range(blamed.ownLow(), blamed.ownHigh(), value -> share(top, value)),
                    amount(top, row.innermost().self()),
                    share(top, row.innermost().self()),
                    amount(top, row.inclusive()),
                    share(top, row.inclusive()),
                    calls == null ? "" : atLeast + Amounts.count(calls.doubleValue()),
                    range(
                            counted.callsLow(),
                            counted.callsHigh(),
                            value -> Amounts.signedPercent(value / estimate - 1)),
                    row.method() + line + CodeNames.leaf(blamed.leaf()));
        }
        return table;
    }

    private static String range(@Nullable Number low, @Nullable Number high, DoubleFunction<String> format) {
        return low == null || high == null
                ? ""
                : format.apply(low.doubleValue()) + " to " + format.apply(high.doubleValue());
    }

    private static String millis(@Nullable Double millis) {
        return millis == null ? "" : Amounts.time(1e6 * millis);
    }

    private static String amount(Top top, double value) {
        String unit = top.totals().unit();
        return unit.equals(Event.NANOSECONDS) ? Amounts.time(value) : Amounts.of(value, unit);
    }

    private static String share(Top top, double value) {
        return Amounts.share(value, top.totals().total());
    }
}
