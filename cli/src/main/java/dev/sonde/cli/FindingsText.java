package dev.sonde.cli;

import static dev.sonde.cli.SearchWords.located;
import static dev.sonde.cli.SearchWords.near;
import static dev.sonde.cli.SearchWords.request;
import static dev.sonde.cli.SearchWords.shortName;

import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import dev.sonde.search.explain.SearchFinding.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints a search's distinct findings, and the rules that tell slow inputs from fast. */
record FindingsText(SearchJson result, Output output) {
    private static final int NAMES = 8;
    private static final int FINDINGS = 4;
    private static final int RULES = 3;

    void print() {
        List<FindingJson> findings = result.findings();
        if (!findings.isEmpty()) {
            output.line("\nEach bottleneck's least input:");
        }
        findings.stream().limit(output.isVerbose() ? Long.MAX_VALUE : FINDINGS).forEach(this::finding);
        if (findings.size() > FINDINGS && !output.isVerbose()) {
            output.line("\n" + (findings.size() - FINDINGS) + " more in the report; --verbose prints them.");
        }
        if (!result.rules().isEmpty()) {
            output.line("\nAn input is slow if it has:");
            result.rules().stream()
                    .limit(output.isVerbose() ? Long.MAX_VALUE : RULES)
                    .forEach(rule -> output.line(Printable.line("   " + rule.text() + " (" + rule.slow() + " of "
                            + Amounts.plural((long) rule.slow() + rule.fast(), "such input") + ")")));
        }
    }

    private void finding(FindingJson one) {
        output.line("");
        output.line(Printable.line(Amounts.of(one.millis(), result.unit()) + " for "
                + request(one.request().method(), one.request().url()) + ", " + Math.round(100 * one.share())
                + "% of it in "
                + shortName(one.method())));
        if (one.caller() != null) {
            detail("called by", located(one.caller()));
        }
        detail("through", one.through().stream().map(SearchWords::shortName).collect(Collectors.joining(" > ")));
        int size = one.requests().size();
        detail(
                "input",
                near(one.file()) + ": " + Amounts.plural(size, "request")
                        + (size < one.requestsBefore() ? " of " + one.requestsBefore() : "")
                        + (one.finished() ? "" : "; the budget ended before all was tried"));
        detail("test", one.test() == null ? "" : near(one.test()).toString());
        detail("sequence", size > 1 ? sequence(one.requests()) : "");
        detail("values", one.excerpt());
        detail("matters", names(one, true));
        detail("does not", names(one, false));
        FindingJson.GrowthJson growth = one.growth();
        if (growth != null) {
            detail(
                    "growth",
                    String.format(
                            Locale.ROOT,
                            "%s: %s (exponent %.2f +/- %.2f, by %s)",
                            growth.parameter(),
                            growth.text(),
                            growth.exponent(),
                            growth.error(),
                            growth.by()));
            detail(
                    "",
                    growth.points().stream()
                            .map(point -> Amounts.count((double) point.size()) + ": "
                                    + Amounts.of(point.cost(), result.unit()))
                            .collect(Collectors.joining("; ")));
        }
    }

    /** With neighbours on the same path folded. */
    private static String sequence(List<SearchJson.StepJson> steps) {
        List<String> names = steps.stream()
                .map(step -> request(step.method(), step.url().replaceFirst("\\?.*", "")))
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

    private static String names(FindingJson finding, boolean matter) {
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
            output.line(SearchWords.detail(label, text));
        }
    }
}
