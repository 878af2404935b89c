package dev.sonde.cli;

import dev.sonde.app.demo.DemoAudience;
import dev.sonde.app.demo.DemoOperation;
import dev.sonde.app.search.FinishedSearch;
import dev.sonde.diff.Comparison;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.diagnose.DiagnoseText;
import dev.sonde.report.diff.DiffText;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.text.Printable;
import dev.sonde.report.vertical.ExplainResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Run a command on a real program, and show how to run it yourself.",
        footer = {"", "Examples:", "  sonde demo", "  sonde demo diagnose"})
final class DemoCommand implements Callable<Integer>, DemoAudience {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            defaultValue = "search",
            description = {
                "search (the default): find a performance bug in WireMock 3.8.0.",
                "diagnose: name the problems of a small shop, with their lines and remedies.",
                "fleet: find what a release made worse, from several JVMs of each.",
                "explain: say why a warehouse on H2 starts slowly.",
                "mine: find one wasteful idiom in 300 generated methods, and measure its removal."
            })
    private String name;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "sonde-demo",
            description = "Where the program, its inputs and the results go (default: sonde-demo).")
    private Path out;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DemoOperation.Demo demo = Stream.of(DemoOperation.Demo.values())
                .filter(one -> one.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "There is no demo named '" + Printable.line(name)
                                + "'. Try: search, diagnose, fleet, explain, mine."));
        List<String> flags = new ArrayList<>();
        if (output.isJson()) {
            flags.add("--json");
        }
        if (output.isVerbose()) {
            flags.add("--verbose");
        }
        DemoOperation.run(new DemoOperation.Options(demo, out, flags, this), output);
        return ExitCode.DONE;
    }

    @Override
    public void say(String line) {
        output.line(line);
    }

    @Override
    public void searched(FinishedSearch search) {
        SearchCommand.print(search, output);
    }

    @Override
    public void diagnosed(Answer<DiagnoseResult> answer) {
        output.print(answer, DiagnoseText::lines);
    }

    @Override
    public void compared(Answer<Comparison> answer) {
        output.print(answer, DiffText::lines);
    }

    @Override
    public void explained(Answer<ExplainResult> answer) {
        ExplainCommand.print(answer, output);
    }

    @Override
    public void mined(Answer<MineResult> answer, Path page) {
        MineCommand.print(answer, page, output);
    }
}
