package dev.sonde.cli;

import dev.sonde.core.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The mixin through which commands print: results to standard output, all else to standard error. Control characters
 * other than line feed and tab are spelled out; {@link Printable#line} keeps a foreign value on one line as well.
 */
final class Output {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    private boolean json;

    @Option(names = "--verbose", description = "Say more, and show the stack trace of an error.")
    private boolean verbose;

    boolean isJson() {
        return json;
    }

    boolean isVerbose() {
        return verbose;
    }

    /** A line of the result. Under --json it goes to standard error, so that standard output stays one object. */
    void line(String text) {
        print(json ? command.commandLine().getErr() : command.commandLine().getOut(), text);
    }

    void table(Table table) {
        table.lines().forEach(this::line);
    }

    void progress(String text) {
        print(command.commandLine().getErr(), text);
    }

    /** Progress that only --verbose shows. */
    void detail(String text) {
        if (verbose) {
            progress(text);
        }
    }

    void warn(String text) {
        progress("warning: " + text);
    }

    /** Prints a record or map as one object that starts with {@code "format": 1}. */
    void json(Object result) {
        PrintWriter out = command.commandLine().getOut();
        out.println(Json.of(result));
        out.flush();
    }

    /** Writes what {@link #json(Object)} prints. */
    void json(Object result, Path file) {
        try {
            Files.writeString(file, Json.of(result) + "\n");
        } catch (IOException e) {
            throw new InputException("Cannot write " + file + " (" + e + "). Check the folder and the free space.", e);
        }
    }

    private static void print(PrintWriter writer, String text) {
        writer.println(Printable.lines(text));
        writer.flush();
    }
}
