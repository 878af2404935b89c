package dev.sonde.cli;

import dev.sonde.app.TargetSpec;
import dev.sonde.app.diagnose.DiagnoseOperation;
import dev.sonde.app.record.DiagnosisRecording;
import dev.sonde.app.traffic.LoadOptions;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.diagnose.ProblemKind;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseMarkdown;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.diagnose.DiagnoseText;
import dev.sonde.report.traffic.DryRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diagnose",
        description = "Name what makes a JVM slow, with the line and a remedy. Start here.",
        customSynopsis = {
            "sonde diagnose [OPTIONS] (--pid N | --connect HOST:PORT | -- COMMAND...)",
            "       sonde diagnose FILE... [OPTIONS]"
        },
        footer = {
            "",
            "Examples:",
            "  sonde diagnose --pid 4242",
            "  sonde diagnose --requests session.har --url http://localhost:8080 -- java -jar app.jar",
            "  sonde diagnose --fail-on n-plus-one -- mvn test",
            "  sonde diagnose production.jfr"
        })
final class DiagnoseCommand implements Callable<Integer> {
    static final Path USUAL_ACCEPTED = Path.of("sonde-accepted.txt");

    /** The options that apply to files too. */
    private static final List<String> OF_FILES =
            List.of("--fail-on", "--accepted", "--markdown", "--include", "--json", "--verbose");

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Recordings, or profiles of any format that top reads.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "D",
            description =
                    "How long to record (default: 30s; for COMMAND from its first request, and tests to their end).")
    private @Nullable Duration duration;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to keep the recording (default: sonde-DATE-TIME.sonde).")
    private @Nullable Path out;

    @Option(
            names = "--fail-on",
            paramLabel = "KIND",
            split = ",",
            description =
                    "Exit with 1 if there is a problem of this kind, such as n-plus-one, or if it cannot be checked.")
    private List<String> failOn = new ArrayList<>();

    @Option(
            names = "--accepted",
            paramLabel = "FILE",
            description = "The problems that are intended (default: sonde-accepted.txt, if it exists).")
    private @Nullable Path accepted;

    @Option(names = "--markdown", description = "Print the result as a pull-request comment.")
    private boolean markdown;

    @Option(
            names = "--use-case",
            paramLabel = "METHOD",
            description = "Judge each call of this method as an execution. Routes, listeners and tests need no flag.")
    private List<String> useCases = new ArrayList<>();

    @Mixin
    private IncludeFlags include;

    @Option(
            names = "--requests",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Send these requests round and round while recording: any files that sonde requests reads.")
    private List<Path> requests = new ArrayList<>();

    @Option(names = "--users", paramLabel = "N", description = "How many send them at once (default: 4).")
    private int users = 4;

    @Option(names = "--allow-errors", description = "Go on although most requests fail.")
    private boolean allowErrors;

    @Mixin
    private TrafficFlags traffic;

    @Mixin
    private Output output;

    @Mixin
    private TargetFlags target;

    @Override
    public Integer call() throws InterruptedException {
        if (markdown && output.isJson()) {
            throw new InputException("--markdown and --json both say how to print. Give only one.");
        }
        DiagnoseOperation.Judging judging = new DiagnoseOperation.Judging(
                include.packages(),
                accepted == null && Files.exists(USUAL_ACCEPTED) ? USUAL_ACCEPTED : accepted,
                failOn.stream()
                        .map(kind -> ProblemKind.parse(kind, "--fail-on"))
                        .collect(Collectors.toSet()));
        if (!files.isEmpty()) {
            refuse(
                    option -> !OF_FILES.contains(option.longestName()),
                    "applies to a target, and not to a FILE. Give one or the other.");
            return print(DiagnoseOperation.ofFiles(files, judging, output));
        }
        TargetSpec jvm = target.spec();
        LoadOptions load = requests.isEmpty() ? null : new LoadOptions(requests, traffic.options(), users, allowErrors);
        if (load == null) {
            refuse(
                    option -> Objects.requireNonNull(spec.mixins().get("traffic"))
                                    .optionsMap()
                                    .containsKey(option.longestName())
                            || List.of("--users", "--allow-errors").contains(option.longestName()),
                    "says how to send requests. Name them with --requests, or leave it out.");
        } else if (traffic.isDryRun()) {
            output.print(load.plan(jvm, output, true).dryRun(), DryRun::lines);
            return ExitCode.DONE;
        }
        if (!jvm.given()) {
            throw new InputException("Nothing to diagnose was named. Add --pid N (jps lists the JVMs), or -- and the"
                    + " command that starts the JVM, or a recording.");
        }
        List<String> methods = useCases.stream()
                .map(typed -> RecordingFlags.methodName("--use-case", typed))
                .distinct()
                .toList();
        DiagnosisRecording.Options options = new DiagnosisRecording.Options(
                out == null ? newName() : out,
                duration,
                include.packages(),
                methods,
                jvm,
                load,
                markdown || output.isJson());
        return print(DiagnoseOperation.ofTarget(options, judging, output));
    }

    private void refuse(Predicate<OptionSpec> unfit, String why) {
        spec.commandLine().getParseResult().matchedOptions().stream()
                .filter(unfit)
                .findFirst()
                .ifPresent(option -> {
                    throw new InputException(
                            (option.longestName().equals("--") ? "-- COMMAND" : option.longestName()) + " " + why);
                });
    }

    /** An earlier diagnosis's recording stays, for a comparison with this one. */
    private static Path newName() {
        String time = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)
                .format(LocalDateTime.now(ZoneId.systemDefault()));
        return Path.of("sonde-" + time + ".sonde");
    }

    private int print(Answer<DiagnoseResult> answer) {
        output.print(answer, markdown ? (shown, verbose) -> DiagnoseMarkdown.lines(shown) : DiagnoseText::lines);
        DiagnoseResult result = answer.details();
        if (output.isJson()) {
            result.gateFailures().forEach(output::step);
        }
        if (result.failure() != null) {
            throw new TargetException(result.failure());
        }
        return Boolean.FALSE.equals(result.passed()) ? ExitCode.GATE_FAILED : ExitCode.DONE;
    }
}
