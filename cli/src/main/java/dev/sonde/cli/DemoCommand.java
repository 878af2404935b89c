package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.examples.FlatProgram;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.SearchDemo;
import dev.sonde.examples.Warehouse;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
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
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. Give --out a folder.");
        }
        OwnFiles folder = new OwnFiles(Files.createDirectories(out), List.of(), output::warn);
        List<String> flags = new ArrayList<>();
        if (output.isJson()) {
            flags.add("--json");
        }
        if (output.isVerbose()) {
            flags.add("--verbose");
        }
        return switch (name) {
            case "search" -> search(folder, flags);
            case "fleet" -> FleetDemo.run(out, flags, this::run, output);
            case "explain" -> explain(folder, flags);
            default -> mine(folder, flags);
        };
    }

    private int search(OwnFiles folder, List<String> flags) throws IOException, InterruptedException {
        output.step("Preparing " + SearchDemo.WIREMOCK + " and requests to it in " + Printable.line(out.toString()));
        Path jar = new MavenJars(out).fetch(SearchDemo.WIREMOCK);
        return run(SearchDemo.write(folder, jar, Loopback.freePort()).arguments(out, flags));
    }

    private int explain(OwnFiles folder, List<String> flags) throws IOException, InterruptedException {
        output.step("Preparing " + Warehouse.H2 + " in " + Printable.line(out.toString()));
        Path recording = folder.choose("warehouse.sonde");
        List<String> record = new ArrayList<>(
                List.of("record", "--out", recording.toString(), "--use-case", Warehouse.USE_CASE, "--"));
        record.addAll(Warehouse.command(new MavenJars(out).fetch(Warehouse.H2), List.of(), Duration.ofSeconds(40)));
        int exitCode = run(record, folder, recording);
        return exitCode != ExitCode.DONE
                ? exitCode
                : run(Stream.concat(Stream.of("explain", recording.toString()), flags.stream())
                        .toList());
    }

    private int mine(OwnFiles folder, List<String> flags) throws IOException, InterruptedException {
        output.step("Generating and compiling 300 methods in " + Printable.line(out.toString()));
        FlatProgram wasteful = FlatProgram.build(folder.choose("flat"), FlatProgram.Idiom.FORMAT, true);
        folder.note(wasteful.folder());
        FlatProgram mended = FlatProgram.build(folder.choose("flat-mended"), FlatProgram.Idiom.FORMAT, false);
        folder.note(mended.folder());
        Path recording = folder.choose("flat.sonde");
        Path report = folder.choose("patterns.html");
        List<String> record =
                new ArrayList<>(List.of("record", "--flow", "--duration", "24s", "--out", recording.toString(), "--"));
        record.addAll(wasteful.command(Duration.ofMinutes(1)));
        List<String> mine = new ArrayList<>(List.of(
                "mine",
                recording.toString(),
                "--limit",
                "3",
                "--report",
                report.toString(),
                "--sources",
                wasteful.folder().toString()));
        mine.addAll(flags);
        int exitCode = run(record, folder, recording);
        exitCode = exitCode == ExitCode.DONE ? run(mine, folder, report) : exitCode;
        if (exitCode == ExitCode.DONE) {
            output.step("Timing the program with " + FlatProgram.Idiom.FORMAT.wasteful + " and without it.");
            double before = wasteful.nanosPerRound(Duration.ofSeconds(12));
            double after = mended.nanosPerRound(Duration.ofSeconds(12));
            output.line("Removing the idiom saves " + Math.round(100 * (1 - after / before)) + "% of the time: from "
                    + Amounts.of(before, "nanoseconds") + " to " + Amounts.of(after, "nanoseconds")
                    + " a round, in one run each.");
        }
        return exitCode;
    }

    /** Runs a command that writes a file of the demo's. */
    private int run(List<String> arguments, OwnFiles folder, Path written) {
        int exitCode = run(arguments);
        folder.note(written);
        return exitCode;
    }

    private int run(List<String> arguments) {
        output.line("$ sonde " + ShellWords.join(arguments));
        return spec.root().commandLine().execute(arguments.toArray(String[]::new));
    }
}
