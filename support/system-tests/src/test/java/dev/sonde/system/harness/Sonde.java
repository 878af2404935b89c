package dev.sonde.system.harness;

import dev.sonde.cli.InProcess;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** Runs the packaged command line in a process of its own, or a command that only reads in this process. */
public final class Sonde {
    private Sonde() {}

    public static Outcome run(String... arguments) throws IOException, InterruptedException {
        return run(List.of(arguments));
    }

    public static Outcome run(List<String> arguments) throws IOException, InterruptedException {
        try (Child sonde = Child.start(command(List.of(), arguments))) {
            return sonde.finish();
        }
    }

    /** For a command that only reads files or asks a collector, and so needs no JVM of its own. Paths must be absolute. */
    public static Outcome inProcess(String... arguments) {
        return inProcess(List.of(arguments));
    }

    public static Outcome inProcess(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = InProcess.execute(arguments, out, err);
        return new Outcome(exitCode, out.toString(), err.toString(), Build.MODULE);
    }

    /** Starts Sonde so that {@link Child#interrupt} reaches it. */
    public static Child start(List<String> arguments) throws IOException {
        // A shell ignores SIGINT in its background jobs, their children inherit that, and a JVM then keeps ignoring it.
        return Child.start(command(List.of("env", "--default-signal=INT"), arguments));
    }

    /** Starts Sonde with one more environment variable, given as {@code NAME=value}. */
    public static Child startWith(String variable, List<String> arguments) throws IOException {
        return Child.start(command(List.of("env", variable), arguments));
    }

    /** Starts Sonde through another command, which is given Sonde's as its last arguments. */
    public static Child startUnder(List<String> wrapper, List<String> arguments) throws IOException {
        return Child.start(command(wrapper, arguments));
    }

    private static List<String> command(List<String> prefix, List<String> arguments) {
        List<String> command = new ArrayList<>(prefix);
        command.add(Jdks.java().toString());
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of(
                "-XX:SharedArchiveFile=" + ToolClasses.ARCHIVE, "-Xlog:cds*=off", "-jar", Build.TOOL_JAR.toString()));
        command.addAll(arguments);
        return command;
    }
}
