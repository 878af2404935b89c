package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.filter.Filter;
import dev.sonde.profile.filter.Selection;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.summary.Focus;
import dev.sonde.profile.summary.MethodCost;
import dev.sonde.profile.summary.Neighbours;
import dev.sonde.profile.summary.Summary;
import dev.sonde.profile.summary.Totals;
import dev.sonde.report.text.Printable;
import dev.sonde.search.contrast.Tail;
import dev.sonde.search.contrast.Tails;
import dev.sonde.wire.ClassNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "top",
        description = "Show the methods and use cases that cost most in a profile.",
        footer = {
            "",
            "Examples:",
            "  sonde top run.sonde --use-case 'GET /orders*'",
            "  sonde top run.sonde --slow",
            "  sonde top run.jfr --event alloc --method OrderService.list"
        })
final class TopCommand implements Callable<Integer> {
    private static final int TERMINAL_ROWS = 20;

    @Parameters(paramLabel = "FILE", description = "A .sonde, JFR, pprof, collapsed or perf script file.")
    private Path file;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most this many methods; 0 is all (default: 20, and all with --json).")
    private @Nullable Integer limit;

    @Option(names = "--sort", paramLabel = "self|inclusive|calls", description = "What to rank by (default: self).")
    private MethodCost.Order order = MethodCost.Order.SELF;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "Show this method's callers, callees and lines. The package may be left out.")
    private @Nullable String method;

    @Option(names = "--slow", description = "Contrast each use case's slowest executions with typical ones.")
    private boolean slow;

    @Mixin
    private FilterOptions filters;

    @Mixin
    private Output output;

    private record Slow(List<Tail> slow, List<String> warnings) {}

    @Override
    public Integer call() {
        int rows = rows();
        Selection selection = filters.selection();
        if (slow) {
            return showTails(selection, rows);
        }
        Totals totals = new Totals();
        Focus focus = method == null ? null : new Focus(method, totals);
        Filter filter = new Filter(selection, focus == null ? totals : focus);
        ProfileInfo info = Profiles.read(file, filter);
        info.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        totals.dropIncomplete(info);
        Summary summary = totals.summary(filter.finish(info, file.toString()));
        if (order == MethodCost.Order.CALLS && !summary.hasCalls()) {
            throw new InputException(file + " has no counted calls"
                    + (selection.narrows() ? " that pass the filters" : "")
                    + ". Record with --count, or sort by self or inclusive.");
        }
        Neighbours neighbours = focus == null ? null : focus.neighbours(summary);
        List<MethodCost> methods = summary.methods().stream()
                .filter(cost -> neighbours == null
                        ? selection.includes(cost.method())
                        : cost.method().qualifiedName().equals(neighbours.method()))
                .sorted(order)
                .toList();
        if (output.isJson()) {
            output.json(TopJson.of(
                    info,
                    summary,
                    totals.breakdown(),
                    methods.stream().limit(rows).toList(),
                    neighbours));
            return ExitCode.DONE;
        }
        TopText text = new TopText(output, summary, rows);
        text.heading(file, info, filters.words());
        if (neighbours == null) {
            text.useCases();
            LatencyText latency = new LatencyText(output, rows);
            latency.time(totals.breakdown().time());
            latency.outbound(totals.breakdown().outcalls(info.sourceFiles()));
            text.marks();
        }
        text.methods(methods);
        if (neighbours != null) {
            text.neighbours(neighbours);
        }
        output.line("");
        output.line(Printable.line("Next: " + ShellWords.join(next(info, summary, methods, neighbours))));
        return ExitCode.DONE;
    }

    private int showTails(Selection selection, int rows) {
        if (method != null || selection.event() != null || !selection.threads().isEmpty()) {
            throw new InputException(
                    "--slow compares whole executions by their time. Leave out --method, --event and --thread.");
        }
        Tails tails = new Tails(selection::includes);
        Filter filter = new Filter(selection, tails);
        ProfileInfo info = Profiles.read(file, filter);
        info.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        filter.finish(info, file.toString());
        if (!tails.hasExecutions()) {
            throw new InputException(
                    file
                            + " holds no executions of use cases. Make a recording of a server with sonde record, or add --use-case to it.");
        }
        List<Tail> found = tails.contrast(info.sourceFiles());
        if (output.isJson()) {
            output.json(new Slow(found.stream().limit(rows).toList(), info.warnings()));
        } else {
            new LatencyText(output, rows).tails(found);
        }
        return ExitCode.DONE;
    }

    private int rows() {
        if (limit == null) {
            return output.isJson() ? Integer.MAX_VALUE : TERMINAL_ROWS;
        }
        if (limit < 0) {
            throw new InputException("--limit takes a number of methods, or 0 for all, not " + limit + ".");
        }
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }

    /** From the list to its first method, from there to its main caller, and from a root to a picture. */
    private List<String> next(
            ProfileInfo info, Summary summary, List<MethodCost> methods, @Nullable Neighbours neighbours) {
        if (methods.isEmpty()) {
            return info.events().stream()
                    .filter(event -> !event.equals(summary.event()))
                    .findFirst()
                    .map(event -> List.of("sonde", "top", file.toString(), "--event", event.name()))
                    .orElse(List.of("sonde", "record", "--help"));
        }
        String step = neighbours == null
                ? methods.stream()
                        .map(MethodCost::method)
                        .filter(method -> !method.owner().isEmpty() && !ClassNames.isPlatform(method.owner()))
                        .findFirst()
                        .orElse(methods.get(0).method())
                        .qualifiedName()
                : neighbours.callers().stream()
                        .map(Neighbours.Edge::method)
                        .filter(caller -> !caller.equals(neighbours.method()))
                        .findFirst()
                        .orElse(null);
        List<String> words = new ArrayList<>(List.of("sonde", step == null ? "export" : "top", file.toString()));
        words.addAll(filters.words());
        words.addAll(step == null ? List.of("--to", "pprof", "--out", "profile.pb.gz") : List.of("--method", step));
        return words;
    }
}
