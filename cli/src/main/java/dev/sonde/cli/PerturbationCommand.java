package dev.sonde.cli;

import dev.sonde.app.record.PerturbationOperation;
import dev.sonde.report.vertical.PerturbationText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "perturbation",
        description = "Measure what a specification costs, and how it shifts the other metrics.",
        customSynopsis = "sonde perturbation --spec FILE --out DIR [OPTIONS] (--pid N | -- COMMAND...)",
        footer = {"", "Example:", "  sonde perturbation --spec locks --out runs --duration 10s -- java -jar app.jar"})
final class PerturbationCommand implements Callable<Integer> {

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the recordings and the program's output go.")
    private Path out;

    @Option(
            names = "--pairs",
            paramLabel = "N",
            defaultValue = "5",
            description = "Runs with the specification, and as many without (default: 5).")
    private int pairs;

    @Mixin
    private RecordingFlags recording;

    @Mixin
    private TargetFlags target;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PerturbationOperation.Options options =
                new PerturbationOperation.Options(out, pairs, recording.settings(), target.spec());
        output.print(PerturbationOperation.run(options, output), PerturbationText::lines);
        return ExitCode.DONE;
    }
}
