package dev.sonde.report.record;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.common.ShellWords;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.vertical.SpecText;
import dev.sonde.vertical.trace.SpecResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code record} wrote.
 *
 * @param unavailable the metrics that could not be read, with the causes
 * @param failure how the target failed, if it did; the files then hold what was recorded until then
 * @param undecided whether there were assertions, and no metric to check them on
 */
public record RecordResult(
        @JsonUnwrapped Runs runs,
        Map<String, String> unavailable,
        @Nullable SpecResult specification,
        List<String> warnings,
        @JsonIgnore @Nullable String failure,
        @JsonIgnore boolean undecided) {
    /**
     * The runs of the program, of which there are several if the measures were split. The file, seconds, JVMs and log are the first's.
     *
     * @param exitCode the last run's, if Sonde started it and it ended by itself
     */
    public record Runs(
            Path file,
            double seconds,
            long samples,
            int jvms,
            @Nullable Integer exitCode,
            @Nullable Path log,
            List<Path> files) {}

    /** Whether all assertions of the specification hold. */
    public boolean passes() {
        return !undecided && (specification == null || specification.passes());
    }

    public static List<String> lines(Answer<RecordResult> answer) {
        SpecResult measured = answer.details().specification;
        String next = answer.next().stream()
                .map(step -> ShellWords.join(step.command()))
                .collect(Collectors.joining(", or "));
        return new TextLines()
                .lines(measured == null ? List.of() : SpecText.lines(measured))
                .line(answer.headline() + " Next: " + next)
                .toList();
    }
}
