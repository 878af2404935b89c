package dev.sonde.cli;

import dev.sonde.app.TargetSpec;
import dev.sonde.common.Durations;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.record.CommandRecorder;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.Recorder;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.Target;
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
            TargetSpec target, RecordOptions options, Path file, @Nullable Path log, Interrupt interrupt, Output output)
            throws InterruptedException {
        Path draft = Outputs.draft(file);
        try {
            FinishedRecording take;
            try (Recorder recorder = new Recorder(draft, options)) {
                take = target.command().isEmpty()
                        ? attached(target, recorder, options.duration(), draft, interrupt, output)
                        : launched(target, recorder, draft, log, interrupt);
            }
            if (take.failure != null) {
                return take;
            }
            Outputs.promote(draft, file);
            return new FinishedRecording(file, take.outcome, take.exitCode, take.log, null);
        } finally {
            Outputs.dropIfEmpty(draft, file);
        }
    }

    /** The same, with a launched program's output in {@code FILE.log} among the folder's own files. */
    static FinishedRecording logged(
            TargetSpec target, RecordOptions options, Path file, OwnFiles folder, Interrupt interrupt, Output output)
            throws InterruptedException {
        if (target.command().isEmpty()) {
            return of(target, options, file, null, interrupt, output);
        }
        Path log = folder.choose(file.getFileName() + ".log");
        try {
            return of(target, options, file, log, interrupt, output);
        } finally {
            folder.note(log);
        }
    }

    private static FinishedRecording attached(
            TargetSpec target,
            Recorder recorder,
            @Nullable Duration duration,
            Path file,
            Interrupt interrupt,
            Output output) {
        try (Target jvm = target.attach();
                AgentSession agent = recorder.connect(jvm.endpoint())) {
            output.step("Recording " + jvm.name()
                    + (duration == null ? " until Ctrl-C." : " for " + Durations.format(duration) + "."));
            recorder.record(agent, interrupt::requested);
            Recorder.Outcome outcome = recorder.finish();
            return new FinishedRecording(file, outcome, null, null, outcome.lost() ? jvm.describeEnd() : null);
        }
    }

    private static FinishedRecording launched(
            TargetSpec target, Recorder recorder, Path file, @Nullable Path log, Interrupt interrupt)
            throws InterruptedException {
        try (Launch launch = target.launchProgram(log)) {
            CommandRecorder.record(launch, recorder, interrupt::requested);
            Recorder.Outcome outcome = recorder.finish();
            OptionalInt exitCode = interrupt.requested() ? OptionalInt.empty() : launch.exitCode();
            String ending = exitCode.isPresent() ? "The command ended with exit code " + exitCode.getAsInt() + "." : "";
            if (outcome.jvms() == 0) {
                throw new TargetException((ending + " It started no JVM that loaded the agent, so nothing was recorded."
                                + " A JVM must be 17 or later, and must get JAVA_TOOL_OPTIONS. Maven and Gradle themselves are measured only with --build-tool.")
                        .strip());
            }
            return new FinishedRecording(
                    file,
                    outcome,
                    exitCode.isPresent() ? exitCode.getAsInt() : null,
                    log,
                    exitCode.orElse(0) == 0 ? null : ending);
        }
    }

    void requireSuccess() {
        if (failure != null) {
            throw new TargetException(failure + " What was recorded until then is in " + file + ".");
        }
    }
}
