package dev.sonde.report.search;

import static dev.sonde.report.search.SearchWords.located;
import static dev.sonde.report.search.SearchWords.near;
import static dev.sonde.report.search.SearchWords.request;
import static dev.sonde.report.text.CodeNames.shortName;

import dev.sonde.common.Amounts;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.report.text.CodeNames;
import dev.sonde.report.text.TextLines;
import dev.sonde.search.SearchResult;
import dev.sonde.search.explain.GrowthCurve;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.explain.SearchFinding.Parameter;
import dev.sonde.search.trial.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a search's distinct findings, and the rules that tell slow inputs from fast. */
record FindingsText(SearchResult result, boolean verbose, TextLines out) {
    private static final int NAMES = 8;
    private static final int FINDINGS = 4;
    private static final int RULES = 3;

    void write() {
        List<SearchFinding> findings = result.causes().findings();
        if (!findings.isEmpty()) {
            out.line("").line("Each bottleneck's least input:");
        }
        findings.stream().limit(verbose ? Long.MAX_VALUE : FINDINGS).forEach(this::finding);
        if (findings.size() > FINDINGS && !verbose) {
            out.line("").line((findings.size() - FINDINGS) + " more in the report; --verbose prints them.");
        }
        if (!result.causes().rules().isEmpty()) {
            out.line("").line("An input is slow if it has:");
            result.causes().rules().stream()
                    .limit(verbose ? Long.MAX_VALUE : RULES)
                    .forEach(rule -> out.line("   " + rule.text() + " (" + rule.slow() + " of "
                            + Amounts.plural((long) rule.slow() + rule.fast(), "such input") + ")"));
        }
    }

    private void finding(SearchFinding one) {
        String unit = result.setup().unit();
        out.line("");
        out.line(Amounts.of(one.slow().millis(), unit) + " for "
                + request(one.slow().request()) + ", "
                + Math.round(100 * one.cause().share())
                + "% of it in "
                + shortName(one.cause().method()));
        if (one.cause().caller() != null) {
            detail("called by", located(one.cause().caller()));
        }
        detail(
                "through",
                one.cause().through().stream().map(CodeNames::shortName).collect(Collectors.joining(" > ")));
        int size = one.input().requests().size();
        detail(
                "input",
                near(one.input().file()) + ": " + Amounts.plural(size, "request")
                        + (size < one.requestsBefore() ? " of " + one.requestsBefore() : "")
                        + (one.finished() ? "" : "; the budget ended before all was tried"));
        detail("test", one.test() == null ? "" : near(one.test()));
        detail("sequence", size > 1 ? sequence(one.input().requests()) : "");
        detail("values", one.slow().excerpt());
        detail("matters", names(one, true));
        detail("does not", names(one, false));
        GrowthCurve growth = one.growth();
        if (growth != null) {
            String by = growth.by().name().toLowerCase(Locale.ROOT);
            // An exponential curve has no one exponent: its slope on logarithmic axes keeps rising.
            String fit = growth.exponential()
                    ? "by " + by
                    : String.format(
                            Locale.ROOT, "exponent %.2f +/- %.2f, by %s", growth.exponent(), growth.error(), by);
            detail("growth", growth.parameter() + ": " + growth.words() + " (" + fit + ")");
            Stream<String> points = growth.points().stream()
                    .map(point -> Amounts.count((double) point.size()) + ": " + Amounts.of(point.cost(), unit));
            detail("", points.collect(Collectors.joining("; ")));
        }
    }

    /** With neighbours on the same path folded. */
    private static String sequence(List<InputFile.Step> steps) {
        List<String> names = steps.stream()
                .map(InputFile.Step::request)
                .map(sent -> request(new MaskedRequest(sent.method(), sent.url().replaceFirst("\\?.*", ""))))
                .toList();
        List<String> parts = new ArrayList<>();
        for (int from = 0, end = 1; from < names.size(); end++) {
            if (end == names.size() || !names.get(end).equals(names.get(from))) {
                parts.add(names.get(from) + (end - from > 1 ? " x " + (end - from) : ""));
                from = end;
            }
        }
        return some(parts);
    }

    private static String names(SearchFinding finding, boolean matter) {
        List<String> names = finding.parameters().stream()
                .filter(one -> one.matters() == matter)
                .map(Parameter::name)
                .distinct()
                .toList();
        return some(names);
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(NAMES, names.size())))
                + (names.size() > NAMES ? " and " + (names.size() - NAMES) + " more" : "");
    }

    private void detail(String label, String text) {
        if (!text.isEmpty()) {
            out.line(SearchWords.detail(label, text));
        }
    }
}
