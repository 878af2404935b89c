package dev.sonde.cli;

import dev.sonde.core.ShellWords;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.SearchDemo;
import dev.sonde.examples.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
            description = {
                "search (the default): find a performance bug in WireMock 3.8.0.",
                "explain: say why a warehouse on H2 starts slowly."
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
        if (!name.equals("search") && !name.equals("explain")) {
            throw new ParameterException(
                    spec.commandLine(), "There is no demo named '" + Printable.line(name) + "'. Try: search, explain.");
        }
        Files.createDirectories(out);

        List<String> flags = new ArrayList<>();
        if (output.isJson()) {
            flags.add("--json");
        }
        if (output.isVerbose()) {
            flags.add("--verbose");
        }
        return name.equals("search") ? search(flags) : explain(flags);
    }

    private int search(List<String> flags) throws IOException, InterruptedException {
        output.progress(
                "Preparing " + SearchDemo.WIREMOCK + " and requests to it in " + Printable.line(out.toString()));
        Path jar = new MavenJars(out).fetch(SearchDemo.WIREMOCK);
        return run(SearchDemo.write(out, jar, Loopback.freePort()).arguments(out, flags));
    }

    private int explain(List<String> flags) throws IOException, InterruptedException {
        output.progress("Preparing " + Warehouse.H2 + " in " + Printable.line(out.toString()));
        String recording = out.resolve("warehouse.sonde").toString();
        List<String> record =
                new ArrayList<>(List.of("record", "--out", recording, "--use-case", Warehouse.USE_CASE, "--"));
        record.addAll(Warehouse.command(new MavenJars(out).fetch(Warehouse.H2), List.of(), Duration.ofSeconds(40)));
        int exitCode = run(record);
        return exitCode != ExitCode.DONE
                ? exitCode
                : run(Stream.concat(Stream.of("explain", recording), flags.stream())
                        .toList());
    }

    private int run(List<String> arguments) {
        output.line("$ sonde " + ShellWords.join(arguments));
        return spec.root().commandLine().execute(arguments.toArray(String[]::new));
    }
}
