package dev.sonde.benchmarks.measure;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table whose columns line up, so that it reads in a terminal and can be pasted into the manual. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(List<String> heads) {
        rows.add(heads);
    }

    public void add(List<String> cells) {
        rows.add(cells);
    }

    public void print(PrintStream out) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        List<List<String>> lines = new ArrayList<>(rows);
        lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        for (List<String> line : lines) {
            out.println(IntStream.range(0, widths.length)
                    .mapToObj(column -> line.get(column)
                            + " ".repeat(widths[column] - line.get(column).length()))
                    .collect(Collectors.joining(" | ", "| ", " |")));
        }
        out.println();
    }
}
