package dev.sonde.cli;

import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.match.Support;
import dev.sonde.mine.span.Frequent;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code mine} prints for people. */
final class MineText {
    private static final double Z_95 = 1.96;

    private MineText() {}

    static Stream<String> all(Mined mined, List<Frequent> shown, int found) {
        Stream<String> rows = shown.stream().map(one -> {
            Frequent.Written pattern = one.written(mined.corpus());
            List<String> words = pattern.nodes().stream()
                    .map(attributes -> String.join(",", attributes))
                    .toList();
            Support support = one.support();
            return Printable.line(String.format(
                    Locale.ROOT,
                    "%8.6f  %9.6f  %6d  %s",
                    support.weight(),
                    support.frequency(),
                    support.graphs(),
                    pattern.form(words)));
        });
        return Stream.concat(
                Stream.of(
                        Amounts.plural(found, "frequent pattern")
                                + (mined.stoppedBy() == null ? "" : " so far (incomplete)") + ". " + footing(mined),
                        "",
                        "  weight  frequency  graphs  pattern"),
                rows);
    }

    static List<String> findings(Mined mined, CostlyPatterns findings) {
        List<String> lines = new ArrayList<>();
        lines.add(
                findings.list().isEmpty() && mined.stoppedBy() == null
                        ? "No pattern that several methods share stands out. sonde top shows single methods, and --all lists what is frequent."
                        : Amounts.plural(
                                        findings.list().size(),
                                        findings.costly() ? "costly pattern" : "regular pattern")
                                + (mined.stoppedBy() == null ? "" : " so far (incomplete)") + ", by the share of "
                                + (mined.flow().event() == null
                                        ? "the weight"
                                        : mined.flow().event().name() + " in included code")
                                + " that their instances cover.");
        lines.add(footing(mined));
        for (int i = 0; i < findings.list().size(); i++) {
            lines.add("");
            finding(i + 1, findings.list().get(i), mined.flow().samples())
                    .map(Printable::line)
                    .forEach(lines::add);
        }
        lines.add("");
        return lines;
    }

    private static String footing(Mined mined) {
        Flow flow = mined.flow();
        return "From " + Amounts.plural(flow.graphs().size(), "graph") + " of "
                + Amounts.plural(mined.corpus().nodes(), mined.inBlocks() ? "block" : "node")
                + (flow.event() == null ? "" : " and " + Amounts.plural(flow.samples(), "sample")) + ".";
    }

    private static Stream<String> finding(int rank, CostlyPattern finding, long samples) {
        double share = finding.share();
        Support support = finding.pattern().support();
        List<String> lines = new ArrayList<>(List.of(
                rank + ". " + finding.form(),
                row(
                        "share",
                        percent(share)
                                + (samples == 0
                                        ? ""
                                        : " +/- "
                                                + percent(Z_95
                                                        * Math.sqrt(share * Math.max(0, 1 - share) / (double) samples)))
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
        return lines.stream();
    }

    private static String row(String label, String text) {
        return String.format(Locale.ROOT, "   %-9s %s", label, text);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, share >= 0.01 || share == 0 ? "%.1f%%" : "%.2f%%", 100 * share);
    }
}
