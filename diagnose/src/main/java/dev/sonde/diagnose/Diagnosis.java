package dev.sonde.diagnose;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a program, and what is not.
 *
 * @param problems the costliest first, as is {@code accepted}
 * @param checked the kinds that were looked for and not found
 * @param executions of all use cases
 * @param seconds null if the files do not say
 */
public record Diagnosis(
        List<Problem> problems,
        List<Problem> accepted,
        List<ProblemKind> checked,
        List<Unchecked> unchecked,
        long executions,
        @Nullable Double seconds,
        List<String> warnings) {
    /** A kind that could not be looked for. */
    public record Unchecked(ProblemKind kind, String why) {}
}
