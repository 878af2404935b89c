package dev.sonde.report.mine;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.common.Amounts;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Support;
import dev.sonde.mine.span.Frequent;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextLines;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The headline and the text of {@code mine}. */
public final class MineText {
    private static final double Z_95 = 1.96;

    private MineText() {}

    public static String headline(MineResult result) {
        MineResult.Basis basis = result.basis();
        String soFar = basis.complete() ? "" : " so far (incomplete)";
        if (result instanceof MineResult.All all) {
            return Amounts.plural(all.found(), "frequent pattern") + soFar + ". " + basis(basis);
        }
        MineResult.Chosen chosen = (MineResult.Chosen) result;
        if (chosen.patterns().isEmpty() && basis.complete()) {
            return "No pattern that several methods share stands out. sonde top shows single methods, and --all lists what is frequent.";
        }
        return Amounts.plural(chosen.patterns().size(), chosen.costly() ? "costly pattern" : "regular pattern") + soFar
                + ", by the share of " + (basis.event() == null ? "the weight" : basis.event() + " in included code")
                + " that their instances cover.";
    }

    public static String basis(MineResult.Basis basis) {
        Long samples = basis.samples();
        return "From " + Amounts.plural(basis.totalGraphs(), "graph") + " of "
                + Amounts.plural(basis.totalNodes(), basis.level().equals("block") ? "block" : "node")
                + (samples == null ? "" : " and " + Amounts.plural(samples, "sample")) + ".";
    }

    /** A stream, since there may be millions. */
    public static Stream<String> lines(Answer<MineResult> answer) {
        if (answer.details() instanceof MineResult.All all) {
            return Stream.concat(
                    Stream.of(answer.headline(), "", "  weight  frequency  graphs  pattern"),
                    all.written().map(MineText::frequent));
        }
        MineResult.Chosen chosen = (MineResult.Chosen) answer.details();
        TextLines text = new TextLines().line(answer.headline()).line(basis(chosen.basis()));
        for (int i = 0; i < chosen.patterns().size(); i++) {
            text.line("")
                    .lines(finding(
                            i + 1,
                            chosen.patterns().get(i),
                            requireNonNullElse(chosen.basis().samples(), 0L)));
        }
        return text.line("").toList().stream();
    }

    private static String frequent(Frequent.Written pattern) {
        List<String> words = pattern.nodes().stream()
                .map(attributes -> String.join(",", attributes))
                .toList();
        Support support = pattern.support();
        return Printable.line(String.format(
                Locale.ROOT,
                "%8.6f  %9.6f  %6d  %s",
                support.weight(),
                support.frequency(),
                support.graphs(),
                pattern.form(words)));
    }

    private static List<String> finding(int rank, CostlyPattern finding, long samples) {
        double share = finding.share();
        Support support = finding.pattern().support();
        List<String> lines = new ArrayList<>(List.of(
                rank + ". " + finding.form(),
                row(
                        "share",
                        percent(share)
                                + (samples == 0 ? "" : " +/- " + percent(margin(share, samples)))
                                + ", in " + Amounts.plural(support.graphs(), "method")),
                row(
                        "support",
                        percent(support.weight()) + " by weight, " + percent(support.frequency()) + " by frequency")));
        if (!finding.seen().isEmpty()) {
            lines.add(row(
                    "seen",
                    finding.seen().entrySet().stream()
                            .map(seen -> seen.getKey() + " at " + Math.round(100 * seen.getValue()) + "% of it")
                            .collect(Collectors.joining(", "))));
        }
        if (!finding.hint().isEmpty()) {
            lines.add(row("hint", finding.hint()));
        }
        String label = "heaviest";
        for (CostlyPattern.Instance instance : finding.instances()) {
            FlowGraph graph = instance.graph();
            String place = graph.file().isEmpty()
                    ? "nodes " + instance.nodes()
                    : graph.file() + (instance.line() > 0 ? ":" + instance.line() : "");
            lines.add(row(label, percent(instance.share()) + "  " + graph.name() + " (" + place + ")"));
            label = "";
        }
        return lines;
    }

    /** Half the width of the 95% interval of a share of so many samples. */
    public static double margin(double share, long samples) {
        return Z_95 * Math.sqrt(share * Math.max(0, 1 - share) / (double) samples);
    }

    private static String row(String label, String text) {
        return String.format(Locale.ROOT, "   %-9s %s", label, text);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, share >= 0.01 || share == 0 ? "%.1f%%" : "%.2f%%", 100 * share);
    }
}
