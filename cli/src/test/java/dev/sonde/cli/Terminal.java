package dev.sonde.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import picocli.CommandLine;

/** One run of a command, in this process. */
record Terminal(int exit, String out, String err) {
    static Terminal sonde(Object... args) {
        return of(Main.commandLine(), args);
    }

    static Terminal of(CommandLine line, Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = line.setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Terminal(exit, out.toString(), err.toString());
    }
}
