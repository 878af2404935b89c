package dev.sonde.benchmarks.programs;

import java.util.Collections;
import java.util.List;

/** Reads a row of numbers and renders a page. The fault is a feed with decimal commas, each of which throws. */
final class Importer implements Program {
    private final List<String> good = Collections.nCopies(100, "1250");
    private final List<String> bad = Collections.nCopies(100, "12,50");
    private long total;

    @Override
    public void operation(boolean faulty) {
        for (String cell : faulty ? bad : good) {
            try {
                total += Integer.parseInt(cell);
            } catch (NumberFormatException e) {
                total -= total % 2;
            }
        }
        MarkdownPages.render();
    }
}
