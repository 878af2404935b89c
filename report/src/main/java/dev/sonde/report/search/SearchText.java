package dev.sonde.report.search;

import static dev.sonde.report.search.SearchWords.located;
import static dev.sonde.report.search.SearchWords.near;
import static dev.sonde.report.search.SearchWords.request;
import static dev.sonde.report.text.CodeNames.place;
import static dev.sonde.report.text.CodeNames.shortName;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.report.Answer;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.trial.InputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A search's answer for a terminal: the headline, the evidence, and the next command. */
public final class SearchText {
    private static final int SHOWN = 5;
    private static final int DRIVEN = 2;
    private static final int PATH_HEAD = 1;
    private static final int PATH_TAIL = 3;
    private static final int STACK_FRAMES = 8;

    private final TextLines out = new TextLines();
    private final SearchResult result;
    private final boolean verbose;

    private SearchText(SearchResult result, boolean verbose) {
        this.result = result;
        this.verbose = verbose;
    }

    public static List<String> lines(Answer<SearchResult> answer, boolean verbose) {
        SearchText text = new SearchText(answer.details(), verbose);
        text.out.line("").line(answer.headline());
        SearchAnswer.remedy(answer.details()).ifPresent(text.out::line);
        text.out.line(SearchAnswer.evidence(answer.details()));
        text.details(answer.next());
        return text.out.toList();
    }

    private void details(List<Answer.NextStep> next) {
        SearchProblems problems = new SearchProblems(result);
        for (Outbound one : result.causes().outbound().stream().limit(shown()).toList()) {
            outbound(one);
            problems.of(one)
                    .filter(problem -> !problems.largestCause().equals(Optional.of(problem)))
                    .ifPresent(problem -> {
                        detail("problem", problem.summary());
                        detail("fix", problem.remedy());
                    });
        }
        List<Bottleneck> bottlenecks = result.causes().bottlenecks().stream()
                .filter(one -> verbose
                        || result.causes().bottlenecks().stream()
                                .noneMatch(other ->
                                        other.method().equals(one.site().drivenBy()) && other.score() > one.score()))
                .toList();
        for (int i = 0; i < Math.min(shown(), bottlenecks.size()); i++) {
            bottleneck(i + 1, bottlenecks.get(i));
        }
        if (bottlenecks.size() > shown()) {
            out.line("").line((bottlenecks.size() - shown()) + " more are in result.json; --verbose prints them.");
        }
        result.notable().timeouts().forEach(this::timeout);
        cached();
        new FindingsText(result, verbose, out).write();
        if (result.setup().subject() == null) {
            inputs(next);
        }
    }

    private void outbound(Outbound one) {
        Location site = one.site();
        boolean sql = one.kind().equals(Event.SQL.name());
        out.line("");
        out.line(CodeNames.calls(one.fastCalls(), one.slowCalls(), sql)
                + (site.method().isEmpty() ? "" : ", from " + CodeNames.from(site.method(), site.file(), site.line())));
        detail(sql ? "statement" : "route", CodeNames.statement(one.text(), verbose));
        detail(
                "time",
                Amounts.time(1e6 * one.slowMillis()) + " in the slow request, " + Amounts.time(1e6 * one.fastMillis())
                        + " in a fast one");
        detail("trigger", request(one.trigger()));
    }

    private int shown() {
        return verbose ? Integer.MAX_VALUE : SHOWN;
    }

    private void bottleneck(int rank, Bottleneck one) {
        Bottleneck.Site site = one.site();
        Bottleneck.Sides sides = one.sides();
        out.line("").line(rank + ". " + one.method() + place(site.file(), site.line()));
        detail("cost", cost(sides.slow()) + " in a slow request, " + cost(sides.fast()) + " in a fast one");
        List<Bottleneck> driven = result.causes().bottlenecks().stream()
                .filter(other -> one.method().equals(other.site().drivenBy()))
                .toList();
        if (!driven.isEmpty()) {
            String first = driven.stream()
                    .limit(DRIVEN)
                    .map(other ->
                            shortName(other.method()) + " " + cost(other.sides().slow()) + " ("
                                    + Amounts.count(other.sides().slowCalls()) + " calls)")
                    .collect(Collectors.joining(", "));
            detail("drives", first + (driven.size() > DRIVEN ? ", " + (driven.size() - DRIVEN) + " more" : ""));
        } else if (site.leaf() != null) {
            detail("inside", "hottest is " + shortName(site.leaf()));
        }
        detail("calls", Amounts.count(sides.slowCalls()) + " against " + Amounts.count(sides.fastCalls()));
        if (site.applicationLine() != null) {
            detail("your code", located(site.applicationLine()));
        }
        detail("path", path(site.path()));
        detail("trigger", request(one.trigger()) + " (" + cost(one.inTrigger()) + " in this method)");
    }

    private void detail(String label, String text) {
        out.line(SearchWords.detail(label, text));
    }

    private String path(List<Location> path) {
        List<String> names =
                new ArrayList<>(path.stream().map(at -> shortName(at.method())).toList());
        int hidden = names.size() - PATH_HEAD - PATH_TAIL;
        if (hidden > 1 && !verbose) {
            names.subList(PATH_HEAD, PATH_HEAD + hidden).clear();
            names.add(PATH_HEAD, "(" + hidden + " more)");
        }
        return String.join(" > ", names);
    }

    private void timeout(SearchResult.TimedOut timeout) {
        out.line("").line("Timed out: " + request(timeout.request()) + ", saved as " + near(timeout.file()));
        timeout.stack().stream()
                .limit(verbose ? Long.MAX_VALUE : STACK_FRAMES)
                .forEach(at -> out.line("   at " + at.method() + place(at.file(), at.line())));
    }

    private void cached() {
        if (!result.notable().cached().isEmpty()) {
            out.line("").line("Much cheaper when repeated, as with a cache:");
            TextTable table = new TextTable("first", "repeat", "first spent in", "request").alignRight(0, 1);
            result.notable().cached().stream()
                    .limit(shown())
                    .forEach(one -> table.row(
                            cost(one.first()), cost(one.repeat()), shortName(one.method()), request(one.request())));
            out.lines(table.lines());
        }
    }

    private void inputs(List<Answer.NextStep> next) {
        if (result.notable().inputs().isEmpty()) {
            return;
        }
        out.line("").line("Slowest inputs:");
        TextTable table = new TextTable("median", "range", "runs", "file", "requests").alignRight(0, 2);
        for (SearchResult.SlowInput input :
                result.notable().inputs().stream().limit(shown()).toList()) {
            table.row(
                    cost(input.millis()),
                    input.timedOut() ? "timed out" : cost(input.low()) + " to " + cost(input.high()),
                    input.runs(),
                    Path.of(input.input().file()).getFileName(),
                    requests(input.input()));
        }
        out.lines(table.lines());
        out.line("").next(next);
        if (!result.saved().placeholders().isEmpty()) {
            out.line("On another machine, that needs in the environment: "
                    + String.join(", ", result.saved().placeholders()));
        }
    }

    /** The slowest request of an input, and how many go with it. */
    private String requests(InputFile input) {
        InputFile.Step slowest = input.requests().stream()
                .max(Comparator.comparingDouble(InputFile.Step::millis))
                .orElseThrow();
        int others = input.requests().size() - 1;
        return request(slowest.request()) + (others == 0 ? "" : " and " + others + " more");
    }

    private String cost(double value) {
        return Amounts.of(value, result.setup().unit());
    }
}
