package dev.sonde.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Lets the system tests call the command line, which is visible only in its own package. */
public final class InProcess {
    private InProcess() {}

    /** Returns the exit code. */
    public static int execute(List<String> arguments, Writer out, Writer err) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments.toArray(String[]::new));
    }
}
