package dev.sonde.app.record;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.Durations;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.record.CommandRecorder;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.Recorder;
import dev.sonde.record.Supervision;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.Target;
import dev.sonde.wire.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One recording of the target, as it ended.
 *
 * @param file where it is, which after a failure is beside any earlier recording
 * @param exitCode the launched command's, if it ended by itself
 * @param failure how the target failed, if it did
 */
record FinishedRecording(
        Path file,
        Recorder.Outcome outcome,
        @Nullable Integer exitCode,
        @Nullable Path log,
        @Nullable String failure) {
    /**
     * An earlier recording in the file is replaced only by one that ended well. Without a log, a launched program has
     * Sonde's input and output.
     */
    static FinishedRecording of(
            TargetSpec target,
            RecordOptions options,
            Supervision supervision,
            Path file,
            @Nullable Path log,
            Progress progress)
            throws InterruptedException {
        return into(file, options, supervision, (recorder, draft) -> {
            if (target.launches()) {
                return launched(target, recorder, draft, log, progress);
            }
            try (Target jvm = target.attach()) {
                return attached(jvm, recorder, options.duration(), draft, progress);
            }
        });
    }

    /** The same for a JVM that the caller has opened, and will close. */
    static FinishedRecording of(
            Target jvm, RecordOptions options, Supervision supervision, Path file, Progress progress)
            throws InterruptedException {
        return into(
                file,
                options,
                supervision,
                (recorder, draft) -> attached(jvm, recorder, options.duration(), draft, progress));
    }

    private interface Recording {
        FinishedRecording make(Recorder recorder, Path draft) throws InterruptedException;
    }

    private static FinishedRecording into(Path file, RecordOptions options, Supervision supervision, Recording way)
            throws InterruptedException {
        Path draft = Outputs.draft(file);
        try {
            FinishedRecording recording;
            try (Recorder recorder = new Recorder(draft, options, supervision)) {
                recording = way.make(recorder, draft);
            }
            if (recording.failure != null) {
                return recording;
            }
            Outputs.promote(draft, file);
            return new FinishedRecording(file, recording.outcome, recording.exitCode, recording.log, null);
        } finally {
            Outputs.dropIfEmpty(draft, file);
        }
    }

    /** The same, with a launched program's output in {@code FILE.log} among the folder's own files. */
    static FinishedRecording logged(
            TargetSpec target,
            RecordOptions options,
            Supervision supervision,
            Path file,
            OwnFiles folder,
            Progress progress)
            throws InterruptedException {
        if (!target.launches()) {
            return of(target, options, supervision, file, null, progress);
        }
        Path log = folder.choose(file.getFileName() + ".log");
        try {
            return of(target, options, supervision, file, log, progress);
        } finally {
            folder.note(log);
        }
    }

    private static FinishedRecording attached(
            Target jvm, Recorder recorder, @Nullable Duration duration, Path file, Progress progress) {
        try (AgentSession agent = recorder.attach(jvm.endpoint())) {
            progress.step("Sampling " + jvm.name() + ", and putting the probes in.");
            agent.weave(state -> progress.status(status(state)), progress::stopRequested);
            if (!agent.started().getOnlySampling()) {
                progress.step("Recording " + jvm.name()
                        + (duration == null ? " until Ctrl-C." : " for " + Durations.format(duration) + "."));
            }
            recorder.record(agent, progress::stopRequested);
            if (jvm.launched()) {
                agent.abandon();
            }
            progress.status("Taking the probes out");
            Recorder.Outcome outcome = recorder.finish();
            return new FinishedRecording(file, outcome, null, null, outcome.lost() ? jvm.describeEnd() : null);
        }
    }

    private static String status(Wire.Weaving state) {
        return state.getChanged() == 0
                ? "Examined " + state.getExamined() + " of " + state.getLoaded() + " classes"
                : "Changed " + state.getChanged() + " of " + state.getChosen() + " classes";
    }

    private static FinishedRecording launched(
            TargetSpec target, Recorder recorder, Path file, @Nullable Path log, Progress progress)
            throws InterruptedException {
        try (Launch launch = target.launchProgram(log)) {
            CommandRecorder.record(launch, recorder, progress::stopRequested);
            Recorder.Outcome outcome = recorder.finish();
            OptionalInt ended = progress.stopRequested() ? OptionalInt.empty() : launch.exitCode();
            Integer exitCode = ended.isPresent() ? ended.getAsInt() : null;
            String ending = exitCode == null ? "" : "The command ended with exit code " + exitCode + ".";
            if (outcome.jvms() == 0) {
                throw new TargetException((ending + " It started no JVM that loaded the agent, so nothing was recorded."
                                + " If the agent refused to start, its reason is in the command's output, on a line that starts with \"sonde:\"."
                                + " Otherwise check that the JVM is 17 or later, and gets JAVA_TOOL_OPTIONS. Maven and Gradle themselves are measured only with --build-tool.")
                        .strip());
            }
            return new FinishedRecording(file, outcome, exitCode, log, ended.orElse(0) == 0 ? null : ending);
        }
    }

    /** How the target failed, and where what was recorded is; null if it did not fail. */
    @Nullable
    String failureMessage() {
        return failure == null ? null : failure + " What was recorded until then is in " + file + ".";
    }
}
