package dev.sonde.report;

import java.util.List;

/**
 * What an operation found. The terminal, Markdown and pages show the same headline and next steps, because they are
 * worded once, when the answer is made.
 *
 * @param headline the finding in one sentence
 * @param details the analysis's own typed result, with its findings and their uncertainty; its fields are the JSON
 */
public record Answer<D>(String headline, D details, List<String> warnings, List<NextStep> next) {
    /** A command that shows more, as the words of a command line, after the words that say what it is for. */
    public record NextStep(String purpose, List<String> command) {
        /** The step that the user most likely wants. */
        public static NextStep of(List<String> command) {
            return new NextStep("Next", command);
        }
    }

    /** An answer without warnings or next steps. */
    public static <D> Answer<D> of(String headline, D details) {
        return of(headline, details, List.of());
    }

    public static <D> Answer<D> of(String headline, D details, List<String> warnings) {
        return new Answer<>(headline, details, warnings, List.of());
    }

    /** The same with this command as its one next step. */
    public Answer<D> withNext(List<String> command) {
        return new Answer<>(headline, details, warnings, List.of(NextStep.of(command)));
    }
}
