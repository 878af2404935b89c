package dev.sonde.cli;

import dev.sonde.core.ShellWords;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.SearchDemo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Run a command on a real program, and show how to run it yourself.")
final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            defaultValue = "search",
            description = "search (the default): find a performance bug in WireMock 3.8.0.")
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
        if (!name.equals("search")) {
            throw new ParameterException(
                    spec.commandLine(), "There is no demo named '" + Printable.line(name) + "'. Try: search.");
        }
        Files.createDirectories(out);
        output.progress(
                "Preparing " + SearchDemo.WIREMOCK + " and requests to it in " + Printable.line(out.toString()));
        Path jar = new MavenJars(out).fetch(SearchDemo.WIREMOCK);
        List<String> flags = new ArrayList<>();
        if (output.isJson()) {
            flags.add("--json");
        }
        if (output.isVerbose()) {
            flags.add("--verbose");
        }
        List<String> arguments = SearchDemo.write(out, jar, Loopback.freePort()).arguments(out, flags);
        output.line("$ sonde " + ShellWords.join(arguments));
        return spec.root().commandLine().execute(arguments.toArray(String[]::new));
    }
}
