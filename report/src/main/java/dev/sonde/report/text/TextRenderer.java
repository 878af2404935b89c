package dev.sonde.report.text;

import dev.sonde.report.Answer;
import java.util.List;

/** Renders one kind of answer for a terminal. */
public interface TextRenderer<D> {
    /**
     * The lines to print, without their line ends.
     *
     * @param verbose whether to list everything, and to shorten nothing
     */
    List<String> lines(Answer<D> answer, boolean verbose);
}
