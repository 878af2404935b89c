package dev.sonde.cli;

import dev.sonde.core.Durations;
import dev.sonde.core.InputException;
import dev.sonde.core.ShellWords;
import dev.sonde.core.TargetException;
import dev.sonde.core.agent.AgentSession;
import dev.sonde.core.recording.CommandRecorder;
import dev.sonde.core.recording.RecordOptions;
import dev.sonde.core.recording.Recorder;
import dev.sonde.core.target.Launch;
import dev.sonde.core.target.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "record",
        description = "Record a JVM's CPU, wall, allocation and lock samples, with its use cases.",
        customSynopsis = "sonde record --out FILE [OPTIONS] (--pid N | -- COMMAND...)",
        footer = {
            "",
            "Examples:",
            "  sonde record --out run.sonde --duration 30s --pid 4242",
            "  sonde record --out run.sonde --use-case com.example.Importer.importFile -- java -jar app.jar"
        })
final class RecordCommand implements Callable<Integer> {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The recording to write.")
    private Path out;

    @Option(
            names = "--duration",
            paramLabel = "D",
            description = "Stop after this long (default: at the program's end, or Ctrl-C).")
    private @Nullable Duration duration;

    @Option(
            names = "--use-case",
            paramLabel = "METHOD",
            description = "Count and time each call of this method as an operation. HTTP routes need no flag.")
    private List<String> useCases = new ArrayList<>();

    @Option(names = "--count", description = "Also count every call of every included method.")
    private boolean count;

    @Option(
            names = "--interval",
            paramLabel = "D",
            defaultValue = "10ms",
            description = "CPU time between samples (default: 10ms).")
    private Duration interval;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private TargetOptions target;

    @Mixin
    private Output output;

    private record Result(
            Path file,
            double seconds,
            long samples,
            int jvms,
            @Nullable Integer exitCode,
            @Nullable Path log,
            List<String> warnings) {}

    @Override
    public Integer call() throws InterruptedException {
        RecordOptions options = new RecordOptions(
                duration,
                include.packages(),
                useCases.stream().map(RecordCommand::methodName).distinct().toList(),
                count,
                interval);
        target.require();
        requireWritable();
        try (Recorder recorder = new Recorder(out, options);
                Interrupt interrupt = Interrupt.listen(output)) {
            if (target.command().isEmpty()) {
                attach(recorder, interrupt);
            } else {
                launch(recorder, interrupt);
            }
        }
        return ExitCode.DONE;
    }

    /** Takes a method as stack traces, Javadoc and method references write it too. */
    private static String methodName(String typed) {
        String name = typed.strip().replaceFirst("\\(.*\\)$", "").replaceAll("#|::|/", ".");
        if (!name.matches("[^.\\s<>]+(\\.[^.\\s<>]+)+")) {
            throw new InputException("--use-case takes a method, such as com.example.Outer$Inner.name, not '" + typed
                    + "'. A constructor cannot be one.");
        }
        return name;
    }

    /** Now, and without touching an earlier recording, which a launch that fails must leave as it is. */
    private void requireWritable() {
        Path folder = out.toAbsolutePath().resolve("..").normalize();
        boolean writable = Files.exists(out)
                ? !Files.isDirectory(out) && Files.isWritable(out)
                : Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new InputException("Cannot write " + out + ". Give --out a file in a folder of yours that exists.");
        }
    }

    private void attach(Recorder recorder, Interrupt interrupt) {
        try (Target jvm = target.attach();
                AgentSession agent = recorder.connect(jvm.socket())) {
            output.progress("Recording JVM " + jvm.pid()
                    + (duration == null ? " until Ctrl-C." : " for " + Durations.format(duration) + "."));
            recorder.record(agent, interrupt::requested);
            Recorder.Outcome outcome = recorder.finish();
            report(outcome, OptionalInt.empty(), null);
            if (outcome.lost()) {
                throw new TargetException(jvm.obituary() + " What was recorded until then is in " + out + ".");
            }
        }
    }

    private void launch(Recorder recorder, Interrupt interrupt) throws InterruptedException {
        Path log = output.isJson() ? Path.of(out + ".log") : null;
        try (Launch launch = target.launchProgram(log)) {
            CommandRecorder.record(launch, recorder, interrupt::requested);
            Recorder.Outcome outcome = recorder.finish();
            OptionalInt exitCode = interrupt.requested() ? OptionalInt.empty() : launch.exitCode();
            String ending = exitCode.isPresent() ? "The command ended with exit code " + exitCode.getAsInt() + "." : "";
            if (outcome.jvms() == 0) {
                throw new TargetException((ending + " It started no JVM that loaded the agent, so nothing was recorded."
                                + " A JVM must be 17 or later, and must get JAVA_TOOL_OPTIONS.")
                        .strip());
            }
            report(outcome, exitCode, log);
            if (exitCode.orElse(0) != 0) {
                throw new TargetException(ending + " What was recorded until then is in " + out + ".");
            }
        }
    }

    /** On standard error, since standard output is the launched program's. */
    private void report(Recorder.Outcome outcome, OptionalInt exitCode, @Nullable Path log) {
        outcome.warnings().forEach(output::warn);
        if (output.isJson()) {
            output.json(new Result(
                    out,
                    outcome.durationNanos() / 1e9,
                    outcome.samples(),
                    outcome.jvms(),
                    exitCode.isPresent() ? exitCode.getAsInt() : null,
                    log,
                    outcome.warnings()));
        } else {
            output.progress("Recorded " + Amounts.plural(outcome.samples(), "sample") + " in "
                    + Durations.format(outcome.durationNanos() / 1e6) + ". Next: "
                    + ShellWords.join(List.of("sonde", "top", out.toString())));
        }
    }
}
