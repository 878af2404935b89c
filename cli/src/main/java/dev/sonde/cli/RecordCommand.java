package dev.sonde.cli;

import dev.sonde.app.record.RecordOperation;
import dev.sonde.common.TargetException;
import dev.sonde.report.Answer;
import dev.sonde.report.record.RecordResult;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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
    private RecordingFlags recording;

    @Option(
            names = "--split",
            description =
                    "Run COMMAND once for each group of measures that could disturb the others. explain joins the files.")
    private boolean split;

    @Mixin
    private TargetFlags target;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {
        RecordOperation.Options options =
                new RecordOperation.Options(out, recording.settings(), target.spec(), split, output.isJson());
        Answer<RecordResult> answer = RecordOperation.run(options, output);
        RecordResult result = answer.details();
        if (output.isJson()) {
            output.json(result);
        } else {
            // On standard error, since standard output is the launched program's.
            RecordResult.lines(answer).forEach(output::step);
        }
        if (result.failure() != null) {
            throw new TargetException(result.failure());
        }
        if (result.undecided()) {
            output.warn("No metric was recorded, so the assertions are undecided.");
        }
        return result.passes() ? ExitCode.DONE : ExitCode.GATE_FAILED;
    }
}
