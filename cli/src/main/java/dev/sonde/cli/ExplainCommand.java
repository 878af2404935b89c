package dev.sonde.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.profile.Event;
import dev.sonde.profile.metric.Metric;
import dev.sonde.report.text.Printable;
import dev.sonde.vertical.explain.Explainer;
import dev.sonde.vertical.explain.Explanation;
import dev.sonde.vertical.explain.Explanation.TooLittleData;
import dev.sonde.vertical.trace.LayeredRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Find the slow stretches of a recording, and the layer that likely causes each.",
        footer = {
            "",
            "Examples:",
            "  sonde explain run.sonde",
            "  sonde explain run.sonde run-2.sonde --metric application.throughput"
        })
final class ExplainCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A recording. Further runs of the same program add the metrics that the first lacks.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            defaultValue = Metric.LATENCY,
            description = "What to explain (default: application.latency). NAME:PART is one use case's or counter's.")
    private String metric;

    @Mixin
    private Output output;

    private record Result(String kind, @JsonUnwrapped Explanation explanation) {}

    @Override
    public Integer call() {
        List<LayeredRun> runs = files.stream().distinct().map(LayeredRun::read).toList();
        Explanation explanation = Explainer.explain(runs, metric);
        TooLittleData lack = explanation.tooLittleData();
        explanation.warnings().stream()
                // The text has that one as its answer.
                .filter(warning -> output.isJson() || lack == null || !warning.equals(lack.summary()))
                .forEach(warning -> output.warn(Printable.line(warning)));
        if (output.isJson()) {
            output.json(new Result("explain", explanation));
        } else {
            new ExplainText(output, files.get(0), runs.get(0).info().events().contains(Event.WALL)).print(explanation);
        }
        return ExitCode.DONE;
    }
}
