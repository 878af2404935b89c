package dev.sonde.report.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Rows of text in aligned columns. Nothing is cut short, so the longest column is best put last. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;
    private final BitSet rightAligned = new BitSet();

    public TextTable(String... headings) {
        widths = new int[headings.length];
        row((Object[]) headings);
    }

    /** Columns count from 0. */
    public TextTable alignRight(int... columns) {
        Arrays.stream(columns).forEach(rightAligned::set);
        return this;
    }

    public TextTable row(Object... cells) {
        if (cells.length != widths.length) {
            throw new IllegalArgumentException(cells.length + " cells for " + widths.length + " columns");
        }
        List<String> row = Arrays.stream(cells)
                .map(cell -> Printable.line(String.valueOf(cell)))
                .toList();
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], width(row.get(column)));
        }
        rows.add(row);
        return this;
    }

    /** Whether it has only its headings. */
    public boolean isEmpty() {
        return rows.size() == 1;
    }

    public List<String> lines() {
        return rows.stream().map(this::line).toList();
    }

    private String line(List<String> row) {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            cells.add(rightAligned.get(column) ? padding + cell : cell + padding);
        }
        return String.join("  ", cells).stripTrailing();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
