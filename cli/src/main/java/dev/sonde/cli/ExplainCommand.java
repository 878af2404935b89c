package dev.sonde.cli;

import dev.sonde.app.vertical.ExplainOperation;
import dev.sonde.profile.metric.Metric;
import dev.sonde.report.Answer;
import dev.sonde.report.vertical.ExplainResult;
import dev.sonde.report.vertical.ExplainText;
import dev.sonde.vertical.explain.Explanation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
final class ExplainCommand implements Runnable {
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

    @Override
    public void run() {
        print(ExplainOperation.run(files, metric, output), output);
    }

    static void print(Answer<ExplainResult> answer, Output output) {
        Explanation.TooLittleData lack = answer.details().explanation().tooLittleData();
        if (lack != null && output.isJson()) {
            // The text would have said it.
            output.warn(lack.summary());
        }
        output.print(answer, ExplainText::lines);
    }
}
