package dev.sonde.cli;

import dev.sonde.core.ShellWords;
import dev.sonde.examples.FlatProgram;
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

@Command(
        name = "demo",
        description = "Run a command on a real program, and show how to run it yourself.",
        footer = {"", "Examples:", "  sonde demo", "  sonde demo fleet"})
final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            defaultValue = "search",
            description = {
                "search (the default): find a performance bug in WireMock 3.8.0.",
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
        if (!List.of("search", "fleet", "explain", "mine").contains(name)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "There is no demo named '" + Printable.line(name) + "'. Try: search, fleet, explain, mine.");
        }
        Files.createDirectories(out);

        List<String> flags = new ArrayList<>();
        if (output.isJson()) {
            flags.add("--json");
        }
        if (output.isVerbose()) {
            flags.add("--verbose");
        }
        return switch (name) {
            case "search" -> search(flags);
            case "fleet" -> FleetDemo.run(out, flags, this::run, output);
            case "explain" -> explain(flags);
            default -> mine(flags);
        };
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

    private int mine(List<String> flags) throws IOException, InterruptedException {
        output.progress("Generating and compiling 300 methods in " + Printable.line(out.toString()));
        FlatProgram wasteful = FlatProgram.build(out.resolve("flat"), FlatProgram.Idiom.FORMAT, true);
        FlatProgram mended = FlatProgram.build(out.resolve("flat-mended"), FlatProgram.Idiom.FORMAT, false);
        String recording = out.resolve("flat.sonde").toString();
        List<String> record =
                new ArrayList<>(List.of("record", "--flow", "--duration", "24s", "--out", recording, "--"));
        record.addAll(wasteful.command(Duration.ofMinutes(1)));
        List<String> mine = new ArrayList<>(List.of(
                "mine",
                recording,
                "--limit",
                "3",
                "--report",
                out.resolve("patterns.html").toString(),
                "--sources",
                wasteful.folder().toString()));
        mine.addAll(flags);
        int exitCode = run(record);
        exitCode = exitCode == ExitCode.DONE ? run(mine) : exitCode;
        if (exitCode == ExitCode.DONE) {
            output.progress("Timing the program with " + FlatProgram.Idiom.FORMAT.wasteful + " and without it.");
            double before = wasteful.nanosPerRound(Duration.ofSeconds(12));
            double after = mended.nanosPerRound(Duration.ofSeconds(12));
            output.line("Removing the idiom saves " + Math.round(100 * (1 - after / before)) + "% of the time: from "
                    + Amounts.of(before, "nanoseconds") + " to " + Amounts.of(after, "nanoseconds")
                    + " a round, in one run each.");
        }
        return exitCode;
    }

    private int run(List<String> arguments) {
        output.line("$ sonde " + ShellWords.join(arguments));
        return spec.root().commandLine().execute(arguments.toArray(String[]::new));
    }
}
