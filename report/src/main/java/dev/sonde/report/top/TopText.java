package dev.sonde.report.top;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;

import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.common.ShellWords;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.UseCaseCost;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.contrast.Tail;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The headline and the text of {@code top}. */
public final class TopText {
    /** Below this, a share of 10% is uncertain by more than half its size. */
    private static final int FEW_SAMPLES = 100;

    /** How many methods stand for the stacks without application or library code, where those are the lesser part. */
    private static final int OTHER_ROWS = 5;

    private final TextLines text = new TextLines();
    private final Summary summary;
    private final int rows;

    private TopText(Summary summary, int rows) {
        this.summary = summary;
        this.rows = rows;
    }

    public static String headline(Path file, ProfileInfo info, Summary summary) {
        Event event = summary.event();
        boolean onlyCounts = event.unit().equals(Event.SAMPLES.unit()) && summary.total() == (double) summary.samples();
        return file + " (" + info.format()
                + (info.durationNanos() > 0 ? ", " + Durations.format(info.durationNanos() / 1e6) : "") + "): "
                + (onlyCounts && event.equals(Event.SAMPLES) ? "" : event.name() + ", ")
                + (onlyCounts || summary.samples() == 0 ? "" : new TopText(summary, 0).amount(summary.total()) + " in ")
                + Amounts.plural(summary.samples(), "sample");
    }

    public static String headline(List<Tail> tails, boolean somePartial) {
        return tails.isEmpty()
                ? "No use case" + (somePartial ? " that Sonde saw whole" : "")
                        + " has a tail: no kept execution took twice as long as the median."
                : LatencyText.heading(tails.get(0));
    }

    public static List<String> lines(Answer<TopResult> answer, boolean verbose) {
        if (answer.details() instanceof TopResult.Slow slow) {
            TextLines text = new TextLines();
            new LatencyText(text, Integer.MAX_VALUE, verbose).tails(slow.slow());
            return slow.slow().isEmpty() ? List.of(answer.headline()) : text.toList();
        }
        TopResult.Costs costs = (TopResult.Costs) answer.details();
        TopText top = new TopText(costs.summary(), costs.rows());
        top.text.line(answer.headline());
        top.notes(costs.info(), costs.filters());
        Neighbours neighbours = costs.neighbours();
        if (neighbours == null) {
            top.useCases();
            OutcomesText.of(costs.summary(), costs.rows(), top.text);
            LatencyText latency = new LatencyText(top.text, costs.rows(), verbose);
            latency.time(costs.breakdown().time());
            latency.outbound(costs.breakdown().outcalls(costs.info().sourceFiles()));
            top.counts("Total", "Counter", costs.summary().counters());
            top.counts("Times", "Application event", costs.summary().happenings());
        }
        if (neighbours == null && costs.order() == MethodCost.Order.OWN) {
            top.methodsByClaim(costs.methods());
        } else {
            top.methods(costs.methods(), costs.rows());
        }
        if (neighbours == null) {
            CodeNames.jvmThreads(costs.summary().jvmThreads(), cost -> top.amount(cost) + " (" + top.share(cost) + "%)")
                    .ifPresent(line -> top.text.line("").line(line));
        } else {
            top.neighbours(neighbours);
        }
        return top.text.line("").next(answer.next()).toList();
    }

    private void notes(ProfileInfo info, List<String> filters) {
        if (!filters.isEmpty()) {
            text.line("Only " + ShellWords.join(filters));
        }
        List<String> others = info.events().stream()
                .filter(other -> !other.equals(summary.event()))
                .map(Event::name)
                .toList();
        if (!others.isEmpty()) {
            text.line("Other events (--event): " + String.join(", ", others));
        }
        if (summary.samples() > 0 && summary.samples() < FEW_SAMPLES) {
            text.line("With so few samples, the shares below are rough.");
        }
    }

    private void useCases() {
        TextTable table = new TextTable("Count", "p50", "p95", "p99", "Cost each", "Cost", "%", "Use case")
                .alignRight(0, 1, 2, 3, 4, 5, 6);
        for (UseCaseCost cost : first(summary.useCases())) {
            UseCaseCost.Latency latency = cost.latency();
            Double each = cost.perOperation();
            String absent = cost.partial() ? "unknown" : "";
            Long count = cost.count();
            table.row(
                    count == null ? "" : Amounts.count(count.doubleValue()),
                    latency == null ? absent : Amounts.time(1e6 * latency.p50Millis()),
                    latency == null ? absent : Amounts.time(1e6 * latency.p95Millis()),
                    latency == null ? absent : Amounts.time(1e6 * latency.p99Millis()),
                    each == null ? absent : amount(each),
                    summary.samples() == 0 ? "" : amount(cost.total()),
                    share(cost.total()),
                    cost.name() + (cost.partial() ? " (partial)" : ""));
        }
        print(table, summary.useCases().size());
    }

    private void counts(String amount, String name, Map<String, Long> counts) {
        TextTable table = new TextTable(amount, name).alignRight(0);
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(rows)
                .forEach(count -> table.row(Amounts.count(count.getValue().doubleValue()), count.getKey()));
        print(table, counts.size());
    }

    /** First the methods that the user can change. Idle threads and a server's own work would otherwise lead. */
    private void methodsByClaim(List<MethodCost> methods) {
        Map<Boolean, List<MethodCost>> byClaim =
                methods.stream().collect(partitioningBy(cost -> cost.own().claim() == CodeScope.Claim.STRONG));
        List<MethodCost> strong = byClaim.getOrDefault(true, List.of());
        List<MethodCost> others = byClaim.getOrDefault(false, List.of()).stream()
                .filter(cost -> cost.own().cost() > 0)
                .toList();
        if (strong.isEmpty()) {
            methods(methods, rows);
            return;
        }
        methods(strong, rows);
        double otherCost = ownCost(others);
        if (otherCost > 0) {
            text.line("")
                    .line("Where only a framework, the JDK or excluded code ran: " + amount(otherCost) + " ("
                            + share(otherCost) + "%)");
            boolean brief = rows < Integer.MAX_VALUE && otherCost <= ownCost(strong);
            methods(others, brief ? Math.min(rows, OTHER_ROWS) : rows);
        }
    }

    private static double ownCost(List<MethodCost> methods) {
        return methods.stream().mapToDouble(cost -> cost.own().cost()).sum();
    }

    private void methods(List<MethodCost> methods, int most) {
        boolean counted = summary.hasCalls();
        TextTable table = counted
                ? new TextTable("Own", "%", "Self", "%", "Inclusive", "%", "Calls", "Method")
                : new TextTable("Own", "%", "Self", "%", "Inclusive", "%", "Method");
        table.alignRight(IntStream.range(0, counted ? 7 : 6).toArray());
        List<MethodCost> shown = methods.subList(0, Math.min(most, methods.size()));
        Map<String, Long> overloads =
                shown.stream().collect(groupingBy(cost -> cost.method().qualifiedName(), counting()));
        for (MethodCost cost : shown) {
            List<String> cells = new ArrayList<>();
            for (double value : List.of(cost.own().cost(), cost.self(), cost.inclusive())) {
                cells.addAll(List.of(amount(value), share(value)));
            }
            if (counted) {
                cells.add(cost.calls() == null ? "" : Amounts.count(cost.calls().doubleValue()));
            }
            String name = cost.method().qualifiedName();
            Method leaf = cost.own().leaf();
            cells.add(name
                    + (overloads.getOrDefault(name, 0L) > 1 ? cost.method().signature() : "")
                    + CodeNames.applicationLine(name, cost.own().applicationLine())
                    + CodeNames.leaf(leaf == null || leaf.equals(cost.method()) ? null : leaf.qualifiedName()));
            table.row(cells.toArray());
        }
        print(table, methods.size(), most);
    }

    private void neighbours(Neighbours neighbours) {
        edges("Caller", neighbours.callers());
        edges("Callee", neighbours.callees());
        TextTable table = new TextTable("Self", "%", "Inclusive", "%", "Line").alignRight(0, 1, 2, 3);
        for (Neighbours.Line line : first(neighbours.lines())) {
            table.row(
                    amount(line.self()),
                    share(line.self()),
                    amount(line.inclusive()),
                    share(line.inclusive()),
                    line.line());
        }
        print(table, neighbours.lines().size());
    }

    private void edges(String role, List<Neighbours.Edge> edges) {
        TextTable table = new TextTable("Cost", "%", role).alignRight(0, 1);
        first(edges).forEach(edge -> table.row(amount(edge.cost()), share(edge.cost()), edge.method()));
        print(table, edges.size());
    }

    private <T> List<T> first(List<T> all) {
        return all.subList(0, Math.min(rows, all.size()));
    }

    private void print(TextTable table, int available) {
        print(table, available, rows);
    }

    private void print(TextTable table, int available, int most) {
        text.section(table);
        if (available > most) {
            text.line("and " + Amounts.count((double) available - most) + " more (--limit 0 shows all)");
        }
    }

    private String amount(double value) {
        String unit = summary.event().unit();
        if (unit.equals(Event.NANOSECONDS)) {
            return Amounts.time(value);
        }
        return unit.equals(Event.SAMPLES.unit()) ? Amounts.count(value) : Amounts.of(value, unit);
    }

    private String share(double value) {
        return Amounts.share(value, summary.total());
    }
}
