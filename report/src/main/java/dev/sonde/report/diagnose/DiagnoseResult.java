package dev.sonde.report.diagnose;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.diagnose.AcceptedProblems;
import dev.sonde.diagnose.Diagnosis;
import dev.sonde.diagnose.Problem;
import dev.sonde.diagnose.ProblemKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A diagnosis as it is shown.
 *
 * @param passed null without a gate
 * @param gateFailures a sentence for each reason why the gate failed
 * @param failure how the target failed, if it did
 */
@JsonPropertyOrder("kind")
public record DiagnoseResult(
        List<Worded> problems,
        List<Worded> accepted,
        List<ProblemKind> checked,
        List<Diagnosis.Unchecked> unchecked,
        List<Path> recordings,
        long executions,
        @Nullable Double seconds,
        @Nullable Boolean passed,
        @JsonIgnore List<String> gateFailures,
        List<String> warnings,
        @Nullable String failure) {
    /**
     * A problem with its words.
     *
     * @param more the command that shows more
     * @param acceptAs the line that accepts it
     */
    public record Worded(@JsonUnwrapped Problem problem, String summary, List<String> more, String acceptAs) {
        static Worded of(Problem problem) {
            return new Worded(
                    problem,
                    ProblemWords.summary(problem),
                    ProblemWords.more(problem),
                    AcceptedProblems.lineFor(problem));
        }
    }

    /** A gate also fails on a kind that could not be checked, or it would pass whatever it cannot see. */
    public static DiagnoseResult of(
            Diagnosis diagnosis,
            List<Path> recordings,
            Set<ProblemKind> failOn,
            List<String> warnings,
            @Nullable String failure) {
        List<String> reasons = new ArrayList<>();
        failOn.stream()
                .sorted()
                .filter(kind -> diagnosis.problems().stream().anyMatch(problem -> problem.involves(kind)))
                .forEach(kind -> reasons.add("There is a problem of the kind " + kind.word() + "."));
        if (failure != null && !failOn.isEmpty()) {
            reasons.add("The program failed, so some of its work may not have run.");
        }
        diagnosis.unchecked().stream()
                .filter(one -> failOn.contains(one.kind()))
                .forEach(one -> reasons.add(one.kind().word() + " could not be checked: " + one.why() + "."));
        return new DiagnoseResult(
                diagnosis.problems().stream().map(Worded::of).toList(),
                diagnosis.accepted().stream().map(Worded::of).toList(),
                diagnosis.checked(),
                diagnosis.unchecked(),
                recordings,
                diagnosis.executions(),
                diagnosis.seconds(),
                failOn.isEmpty() ? null : reasons.isEmpty(),
                reasons,
                warnings,
                failure);
    }

    @JsonProperty
    String kind() {
        return "diagnose";
    }
}
