package dev.sonde.cli;

import static dev.sonde.cli.SearchWords.located;
import static dev.sonde.cli.SearchWords.near;
import static dev.sonde.cli.SearchWords.place;
import static dev.sonde.cli.SearchWords.request;
import static dev.sonde.cli.SearchWords.shortName;

import dev.sonde.cli.SearchJson.InputJson;
import dev.sonde.cli.SearchJson.MethodJson;
import dev.sonde.common.ShellWords;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.SearchResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Prints a search's result: the finding, the evidence, and the next command. */
record SearchText(SearchJson result, Output output) {
    private static final int SHOWN = 5;
    private static final int DRIVEN = 2;
    private static final int PATH_HEAD = 1;
    private static final int PATH_TAIL = 3;
    private static final int STACK_FRAMES = 8;

    /** {@code replayFlags} follow the file in the replay command that is suggested. */
    void print(List<String> replayFlags) {
        output.line("");
        finding();
        result.outbound().stream().limit(shown()).forEach(this::outbound);
        List<MethodJson> bottlenecks = result.bottlenecks().stream()
                .filter(one -> output.isVerbose()
                        || result.bottlenecks().stream()
                                .noneMatch(
                                        other -> other.method().equals(one.drivenBy()) && other.score() > one.score()))
                .toList();
        for (int i = 0; i < Math.min(shown(), bottlenecks.size()); i++) {
            bottleneck(i + 1, bottlenecks.get(i));
        }
        if (bottlenecks.size() > shown()) {
            output.line("\n" + (bottlenecks.size() - shown()) + " more are in result.json; --verbose prints them.");
        }
        result.timeouts().forEach(this::timeout);
        cached();
        new FindingsText(result, output).print();
        if (result.subject() == null) {
            inputs(replayFlags);
        }
    }

    private void outbound(SearchJson.OutboundJson one) {
        boolean sql = one.kind().equals(Event.SQL.name());
        output.line("");
        output.line(Printable.line(CodeNames.calls(one.fastCalls(), one.slowCalls(), sql)
                + (one.method().isEmpty() ? "" : ", from " + CodeNames.from(one.method(), one.file(), one.line()))));
        detail(sql ? "statement" : "route", CodeNames.statement(one.text(), output.isVerbose()));
        detail(
                "time",
                Amounts.time(1e6 * one.slowMillis()) + " in the slow request, " + Amounts.time(1e6 * one.fastMillis())
                        + " in a fast one");
        detail("trigger", request(one.trigger().method(), one.trigger().url()));
    }

    private int shown() {
        return output.isVerbose() ? Integer.MAX_VALUE : SHOWN;
    }

    private void finding() {
        SearchResult.Footing footing = result.footing();
        String of = " of " + Amounts.plural(footing.measuredRequests(), "request")
                + (footing.grownRequests() > 0 ? " (" + footing.grownRequests() + " grown by the search)" : "");
        if (footing.measuredRequests() < 2) {
            output.line("Too little data: a contrast needs at least two measured requests, one of them fast.");
        } else if (footing.slowRequests() == 0 && footing.unsureRequests() > 0) {
            output.line("Too little data: " + footing.unsureRequests() + of
                    + " looked slow, but the search ended before that was confirmed.");
        } else if (footing.slowRequests() == 0) {
            boolean finished = footing.measuredRequests() >= footing.requests()
                    && List.of("generations", "stalled").contains(result.ended());
            output.line((finished ? "No bottleneck" : "No bottleneck so far")
                    + ": none" + of + " is reliably above " + cost(footing.threshold())
                    + ", and a typical one takes " + cost(footing.fast()) + ".");
        } else {
            output.line(footing.slowRequests() + of + (footing.slowRequests() == 1 ? " is" : " are") + " slow: "
                    + cost(footing.slow()) + " against " + cost(footing.fast()) + ". "
                    + (result.bottlenecks().isEmpty()
                            ? "No included method differs significantly; a longer --time gives more traces."
                            : "The largest cause is "
                                    + shortName(result.bottlenecks().get(0).method()) + "."));
        }
        output.line("From " + footing.slowTraces() + " slow and " + footing.fastTraces() + " fast traces, "
                + Amounts.plural(footing.samples(), "sample") + ", "
                + Amounts.plural(result.requestsSent(), "request") + " sent; " + ending() + ".");
    }

    private String ending() {
        return switch (result.ended()) {
            case "generations" -> "all generations ran";
            case "stalled" -> "fitness stopped rising";
            case "time" -> "--time ended the search";
            case "requests" -> "--max-requests ended the search";
            case "timeouts" -> "every request timed out";
            case "interrupted" -> "interrupted, so this is partial";
            default -> "the target died, so this is partial";
        };
    }

    private void bottleneck(int rank, MethodJson one) {
        output.line("");
        output.line(Printable.line(rank + ". " + one.method() + place(one.file(), one.line())));
        detail("cost", cost(one.slow()) + " in a slow request, " + cost(one.fast()) + " in a fast one");
        List<MethodJson> driven = result.bottlenecks().stream()
                .filter(other -> one.method().equals(other.drivenBy()))
                .toList();
        if (!driven.isEmpty()) {
            detail(
                    "drives",
                    driven.stream()
                                    .limit(DRIVEN)
                                    .map(other -> shortName(other.method()) + " " + cost(other.slow()) + " ("
                                            + Amounts.count(other.slowCalls()) + " calls)")
                                    .collect(Collectors.joining(", "))
                            + (driven.size() > DRIVEN ? ", " + (driven.size() - DRIVEN) + " more" : ""));
        } else if (one.leaf() != null) {
            detail("inside", "hottest is " + shortName(one.leaf()));
        }
        detail("calls", Amounts.count(one.slowCalls()) + " against " + Amounts.count(one.fastCalls()));
        if (one.applicationLine() != null) {
            detail("your code", located(one.applicationLine()));
        }
        detail("path", path(one.path()));
        detail(
                "trigger",
                request(one.trigger().method(), one.trigger().url()) + " (" + cost(one.inTrigger())
                        + " in this method)");
    }

    private void detail(String label, String text) {
        output.line(SearchWords.detail(label, text));
    }

    private String path(List<Location> path) {
        List<String> names =
                new ArrayList<>(path.stream().map(at -> shortName(at.method())).toList());
        int hidden = names.size() - PATH_HEAD - PATH_TAIL;
        if (hidden > 1 && !output.isVerbose()) {
            names.subList(PATH_HEAD, PATH_HEAD + hidden).clear();
            names.add(PATH_HEAD, "(" + hidden + " more)");
        }
        return String.join(" > ", names);
    }

    private void timeout(SearchJson.TimeoutJson timeout) {
        output.line("\nTimed out: "
                + request(timeout.request().method(), timeout.request().url()) + ", saved as " + near(timeout.file()));
        timeout.stack().stream()
                .limit(output.isVerbose() ? Long.MAX_VALUE : STACK_FRAMES)
                .forEach(at -> output.line(Printable.line("   at " + at.method() + place(at.file(), at.line()))));
    }

    private void cached() {
        if (!result.cached().isEmpty()) {
            output.line("\nMuch cheaper when repeated, as with a cache:");
            TextTable table = new TextTable("first", "repeat", "first spent in", "request").alignRight(0, 1);
            result.cached().stream()
                    .limit(shown())
                    .forEach(one -> table.row(
                            cost(one.first()),
                            cost(one.repeat()),
                            shortName(one.method()),
                            request(one.request().method(), one.request().url())));
            output.table(table);
        }
    }

    private void inputs(List<String> replayFlags) {
        if (result.inputs().isEmpty()) {
            return;
        }
        output.line("\nSlowest inputs:");
        TextTable table = new TextTable("median", "range", "runs", "file", "requests").alignRight(0, 2);
        for (InputJson input : result.inputs().stream().limit(shown()).toList()) {
            table.row(
                    cost(input.millis()),
                    input.timedOut() ? "timed out" : cost(input.low()) + " to " + cost(input.high()),
                    input.runs(),
                    input.file().getFileName(),
                    requests(input));
        }
        output.table(table);
        List<String> command = new ArrayList<>(
                List.of("sonde", "replay", near(result.inputs().get(0).file()).toString()));
        command.addAll(replayFlags);
        output.line("\nNext: " + ShellWords.join(command));
        if (!result.placeholders().isEmpty()) {
            output.line(
                    "On another machine, that needs in the environment: " + String.join(", ", result.placeholders()));
        }
    }

    /** The slowest request of an input, and how many go with it. */
    private String requests(InputJson input) {
        SearchJson.StepJson slowest = input.requests().stream()
                .collect(Collectors.maxBy((one, other) -> Double.compare(one.millis(), other.millis())))
                .orElseThrow();
        int others = input.requests().size() - 1;
        return request(slowest.method(), slowest.url()) + (others == 0 ? "" : " and " + others + " more");
    }

    private String cost(double value) {
        return Amounts.of(value, result.unit());
    }
}
