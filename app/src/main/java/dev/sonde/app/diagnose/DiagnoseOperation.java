package dev.sonde.app.diagnose;

import dev.sonde.app.Progress;
import dev.sonde.app.record.DiagnosisRecording;
import dev.sonde.diagnose.AcceptedProblems;
import dev.sonde.diagnose.DiagnosedProfile;
import dev.sonde.diagnose.Diagnosis;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.diagnose.Ranking;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.diagnose.ProblemWords;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names what makes a program slow. */
public final class DiagnoseOperation {
    /**
     * How to judge.
     *
     * @param includes where blame goes; empty to leave that to the recording
     * @param accepted the file of problems that are intended
     * @param failOn the kinds that fail the gate; empty for no gate
     */
    public record Judging(List<String> includes, @Nullable Path accepted, Set<ProblemKind> failOn) {
        public static final Judging USUAL = new Judging(List.of(), null, Set.of());

        private AcceptedProblems readAccepted() {
            return accepted == null ? AcceptedProblems.NONE : AcceptedProblems.read(accepted);
        }
    }

    private DiagnoseOperation() {}

    public static Answer<DiagnoseResult> ofFiles(List<Path> files, Judging judging, Progress progress) {
        return judge(files.stream().distinct().toList(), judging, judging.readAccepted(), List.of(), null, progress);
    }

    /** A target that fails after recording began leaves an answer: see {@link DiagnoseResult#failure}. */
    public static Answer<DiagnoseResult> ofTarget(
            DiagnosisRecording.Options options, Judging judging, Progress progress) throws InterruptedException {
        // A fault in that file should not cost a recording.
        AcceptedProblems accepted = judging.readAccepted();
        DiagnosisRecording made = DiagnosisRecording.of(options, progress);
        progress.step("The recording is in " + made.file() + ".");
        return judge(List.of(made.file()), judging, accepted, made.warnings(), made.failure(), progress);
    }

    private static Answer<DiagnoseResult> judge(
            List<Path> files,
            Judging judging,
            AcceptedProblems accepted,
            List<String> ofLoad,
            @Nullable String failure,
            Progress progress) {
        Diagnosis diagnosis = Ranking.of(
                files.stream()
                        .map(file -> DiagnosedProfile.of(file, judging.includes))
                        .toList(),
                accepted);
        List<String> warnings =
                Stream.concat(diagnosis.warnings().stream(), ofLoad.stream()).toList();
        warnings.forEach(progress::warn);
        return ProblemWords.answer(DiagnoseResult.of(diagnosis, files, judging.failOn, warnings, failure));
    }
}
