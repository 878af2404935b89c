package com.example.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Previews a sheet, and tells numbers from text by trying to parse each cell. The twin looks at the characters first. */
public final class SheetPreviews {
    private static final int ROWS = 300;

    private final List<String> sheet = IntStream.range(0, 2 * ROWS)
            .mapToObj(i -> (1000 + i) + ";Chair " + i + ";oak;" + i % 17 + ";Hall " + i % 5 + ";in stock")
            .toList();
    private final boolean mended;

    private SheetPreviews(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/previews", new SheetPreviews(launch)::preview);
    }

    private List<List<Object>> preview(int first) {
        List<List<Object>> rows = new ArrayList<>();
        for (String line : sheet.subList(first % ROWS, first % ROWS + ROWS)) {
            List<Object> row = new ArrayList<>();
            for (String cell : line.split(";", -1)) {
                row.add(value(cell));
            }
            rows.add(row);
        }
        return rows;
    }

    private Object value(String cell) {
        if (mended && !Character.isDigit(cell.charAt(0))) {
            return cell;
        }
        try {
            return Long.parseLong(cell); // The problem.
        } catch (NumberFormatException e) {
            return cell;
        }
    }
}
