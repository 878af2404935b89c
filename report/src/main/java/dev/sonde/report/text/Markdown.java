package dev.sonde.report.text;

/** Keeps foreign text from being markup. */
public final class Markdown {
    private Markdown() {}

    /** The text as a code span, in which no markup, link or mention works. */
    public static String code(String text) {
        String line = Printable.line(text);
        String fence = "`";
        while (line.contains(fence)) {
            fence += "`";
        }
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + line + padding + fence;
    }
}
