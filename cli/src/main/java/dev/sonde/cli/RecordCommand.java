package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.record.RecordOptions;
import dev.sonde.report.text.Amounts;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specifications;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.SpecResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "record",
        description = "Record a JVM's stack samples, use cases and metrics of every layer.",
        customSynopsis = "sonde record --out FILE [OPTIONS] (--pid N | --connect HOST:PORT | -- COMMAND...)",
        footer = {
            "",
            "Examples:",
            "  sonde record --out run.sonde --duration 30s --pid 4242",
            "  sonde record --out run.sonde --use-case com.example.Importer.importFile -- java -jar app.jar",
            "  sonde record --out run.sonde --spec gc -- java -jar app.jar"
        })
final class RecordCommand implements Callable<Integer> {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The recording to write.")
    private Path out;

    @Mixin
    private RecordingOptions recording;

    @Option(
            names = "--split",
            description =
                    "Run COMMAND once for each group of measures that could disturb the others. explain joins the files.")
    private boolean split;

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
            List<Path> files,
            Map<String, String> unavailable,
            @Nullable SpecResult specification,
            List<String> warnings) {}

    @Override
    public Integer call() throws InterruptedException {
        RecordOptions options = recording.options();
        target.spec().require();
        if (split && target.spec().command().isEmpty()) {
            throw new InputException("--split runs the program several times, so it needs -- COMMAND and not --pid.");
        }
        List<Measures> runs = split ? Plans.split(options.measures()) : List.of(options.measures());
        requireWritable();
        OwnFiles beside = new OwnFiles(out.resolveSibling(""), recording.files(), output::warn);
        List<FinishedRecording> takes = new ArrayList<>();
        try (Interrupt interrupt = Interrupt.listen(output)) {
            do {
                Path file = takes.isEmpty() ? out : beside.choose(nameOf(takes.size()));
                RecordOptions run = options.with(runs.get(takes.size()));
                FinishedRecording take = output.isJson()
                        ? FinishedRecording.logged(target.spec(), run, file, beside, interrupt, output)
                        : FinishedRecording.of(target.spec(), run, file, null, interrupt, output);
                if (!takes.isEmpty()) {
                    beside.note(take.file());
                }
                takes.add(take);
            } while (takes.size() < runs.size()
                    && !interrupt.requested()
                    && takes.get(takes.size() - 1).failure() == null);
        }
        String spec = runs.get(0).specification();
        SpecResult result = spec.isEmpty()
                ? null
                : LayeredRun.tryToRead(takes.get(0).file())
                        .map(LayeredRun::result)
                        .orElse(null);
        report(takes, result, options);
        takes.forEach(FinishedRecording::requireSuccess);
        if (result == null
                && !spec.isEmpty()
                && !Specifications.parse(spec, "").assertions().isEmpty()) {
            output.warn("No metric was recorded, so the assertions are undecided.");
            return ExitCode.GATE_FAILED;
        }
        return result == null || result.passes() ? ExitCode.DONE : ExitCode.GATE_FAILED;
    }

    /** After run.sonde come run-2.sonde and so on. */
    private String nameOf(int run) {
        return String.valueOf(out.getFileName()).replaceFirst("(\\.sonde)?$", "-" + (run + 1) + "$1");
    }

    private void requireWritable() {
        Outputs.requireReplaceable(out, FileKinds.RECORDING, recording.files());
        if (!recording.files().isEmpty() && Files.exists(out) && !Files.isRegularFile(out)) {
            throw new InputException(
                    "Cannot write " + out + ", since a specification's recording is read again. Give --out a file.");
        }
    }

    private void report(List<FinishedRecording> takes, @Nullable SpecResult result, RecordOptions options) {
        Measures measures = options.measures();
        Map<String, String> unavailable = new TreeMap<>();
        takes.forEach(take -> unavailable.putAll(take.outcome().unavailable()));
        unavailable.keySet().retainAll(MetricCatalogue.names());
        List<String> warnings = Stream.concat(
                        takes.stream().flatMap(take -> take.outcome().warnings().stream()),
                        result == null ? Stream.empty() : result.warnings().stream())
                .distinct()
                .toList();
        warnings.forEach(output::warn);
        // The default set names more than most machines have, so its gaps are explain's to tell.
        MetricWords.unavailable(unavailable)
                .forEach(
                        recording.namesMetrics() || !measures.specification().isEmpty()
                                ? output::warn
                                : output::detail);
        FinishedRecording first = takes.get(0);
        List<Path> files = takes.stream().map(FinishedRecording::file).toList();
        long samples =
                takes.stream().mapToLong(take -> take.outcome().samples()).sum();
        if (output.isJson()) {
            output.json(new Result(
                    first.file(),
                    first.outcome().durationNanos() / 1e9,
                    samples,
                    first.outcome().jvms(),
                    takes.get(takes.size() - 1).exitCode(),
                    first.log(),
                    files,
                    unavailable,
                    result,
                    warnings));
            return;
        }
        // On standard error, since standard output is the launched program's.
        if (result != null) {
            SpecText.lines(result).forEach(output::step);
        }
        String explain = ShellWords.join(
                Stream.concat(Stream.of("sonde", "explain"), files.stream().map(Path::toString))
                        .toList());
        String time = Durations.format(first.outcome().durationNanos() / 1e6);
        output.step(
                measures.sampled() && files.size() == 1
                        ? "Recorded " + Amounts.plural(samples, "sample") + " in " + time + ". Next: "
                                + ShellWords.join(List.of(
                                        "sonde",
                                        options.flow() ? "mine" : "top",
                                        first.file().toString()))
                                + (options.flow() ? "" : ", or " + explain)
                        : "Recorded " + Amounts.plural(files.size(), "run") + " of " + time + ". Next: " + explain);
    }
}
