package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.InputTooLargeError;
import dev.sonde.report.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever a command throws into a sentence and an exit code. */
final class Failures {
    private static final Pattern FULL_DISK = Pattern.compile("No space left on device|Dis[ck] quota exceeded");

    /** Causes may form a loop. */
    private static final int MAX_CAUSES = 20;

    private Failures() {}

    static int execute(ParseResult parsed) {
        List<CommandLine> commands = parsed.asCommandLineList();
        CommandLine last = commands.get(commands.size() - 1);
        if (parsed.originalArgs().size() < commands.size()
                && !last.getSubcommands().isEmpty()) {
            last.usage(last.getErr());
            return ExitCode.BAD_INPUT;
        }
        refuseRepeats(last);
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (Error e) {
            // Left alone, it would end the JVM with the exit code of a failed gate.
            return report(e, last);
        }
    }

    /** Picocli does this for other flags, but lets one that has a section of its own in the help be given twice. */
    private static void refuseRepeats(CommandLine command) {
        Set<OptionSpec> seen = new HashSet<>();
        for (OptionSpec option : command.getParseResult().matchedOptions()) {
            if (!option.isMultiValue() && !seen.add(option)) {
                String label = option.arity().max() > 0 ? " (" + option.paramLabel() + ")" : "";
                throw new ParameterException(
                        command, "option '" + option.longestName() + "'" + label + " should be specified only once");
            }
        }
    }

    static int usage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        print(command, "sonde: " + failure.getMessage());
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            print(command, "Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?");
        }
        print(command, "See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.BAD_INPUT;
    }

    static int report(Throwable failure, CommandLine command) {
        int code = ExitCode.BAD_INPUT;
        String message = failure.getMessage();
        if (failure instanceof TargetException) {
            code = ExitCode.TARGET_FAILED;
        } else if ((failure instanceof IOException || failure instanceof UncheckedIOException)
                && !isFullDisk(failure)) {
            Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
            message = "Reading or writing failed (" + cause + "). Check the path, its permissions and the free space.";
        } else if (failure instanceof OutOfMemoryError) {
            if (!(failure instanceof InputTooLargeError)) {
                message = "Sonde ran out of memory. Give it more, for example with SONDE_OPTS=-Xmx4g.";
            }
        } else if (!(failure instanceof InputException) && isFullDisk(failure)) {
            message = "A disk is full. Make room for the output and in the temporary folder, "
                    + System.getProperty("java.io.tmpdir") + ", or name another with SONDE_OPTS=-Djava.io.tmpdir=DIR.";
        } else if (!(failure instanceof InputException)) {
            code = ExitCode.INTERNAL_ERROR;
            message = "Sonde has a fault (" + failure + "). Please report it, with the output of --verbose.";
        }
        print(command, "sonde: " + message);
        ParseResult parsed = command.getParseResult();
        if (parsed != null && parsed.hasMatchedOption("--verbose")) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            print(command, trace.toString().stripTrailing());
        }
        return code;
    }

    /** Libraries wrap the error in their own, and Java tells it only by the C library's words. */
    private static boolean isFullDisk(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause ->
                        FULL_DISK.matcher(String.valueOf(cause.getMessage())).find());
    }

    /**
     * The exit code of a command that has ended. System.out hides a failed write, so a result that a full disk has cut
     * short would pass for whole. A pipe's reader, such as head, may leave when it likes.
     */
    static int afterOutput(int exitCode) {
        if (exitCode == ExitCode.DONE && System.out.checkError() && Files.isRegularFile(Path.of("/dev/stdout"))) {
            System.err.println("sonde: The file that standard output goes to is incomplete. Check the free space.");
            return ExitCode.BAD_INPUT;
        }
        return exitCode;
    }

    private static void print(CommandLine command, String text) {
        command.getErr().println(Printable.lines(text));
        command.getErr().flush();
    }
}
