package dev.sonde.report.text;

import dev.sonde.common.ShellWords;
import dev.sonde.report.Answer;
import java.util.ArrayList;
import java.util.List;

/** Collects the text of an answer. Each line stays one line, whatever foreign text it holds. */
public final class TextLines {
    private final List<String> lines = new ArrayList<>();

    public TextLines line(String text) {
        lines.add(Printable.line(text));
        return this;
    }

    public TextLines lines(List<String> texts) {
        texts.forEach(this::line);
        return this;
    }

    /** The table after an empty line, or nothing if it has no rows. */
    public TextLines section(TextTable table) {
        return table.isEmpty() ? this : line("").lines(table.lines());
    }

    /** A line for each step: what it is for, and its command as a shell takes it. */
    public TextLines next(List<Answer.NextStep> steps) {
        steps.forEach(step -> line(step.purpose() + ": " + ShellWords.join(step.command())));
        return this;
    }

    public List<String> toList() {
        return List.copyOf(lines);
    }
}
