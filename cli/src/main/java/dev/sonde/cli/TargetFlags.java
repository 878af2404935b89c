package dev.sonde.cli;

import dev.sonde.app.TargetSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The mixin for a TARGET: {@code --pid N}, {@code --connect HOST:PORT} or {@code -- COMMAND...}. */
final class TargetFlags {
    @Option(names = "--pid", paramLabel = "N", description = "The running JVM to measure.")
    private @Nullable Long pid;

    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT",
            description = "The control port of an agent that was started with port=N.")
    private @Nullable String connect;

    @Option(
            names = "--connect-token-file",
            paramLabel = "FILE",
            description = "Holds that port's token (default: the variable SONDE_TOKEN).")
    private @Nullable Path tokenFile;

    @Option(names = "--build-tool", description = "Also measure the JVM of Maven or Gradle itself.")
    private boolean buildTool;

    @Option(
            names = "--start-timeout",
            paramLabel = "D",
            defaultValue = "2m",
            description = "How long COMMAND may take to start (default: 2m).")
    private Duration startTimeout;

    @Option(
            names = "--",
            paramLabel = "COMMAND",
            arity = "1..*",
            hideParamSyntax = true,
            parameterConsumer = Rest.class,
            description = "Start COMMAND, which is java or a script that runs it, and end it afterwards. Comes last.")
    private List<String> command = List.of();

    /** Makes {@code --} an option where this mixin is used, so that COMMAND stays apart from positional files. */
    static void claimDoubleDash(CommandLine line) {
        if (line.getCommandSpec().optionsMap().containsKey("--")) {
            // No argument can hold a NUL.
            line.getCommandSpec().parser().endOfOptionsDelimiter("\0");
            // The help would show it as any other option: with an equals sign, and before the files.
            line.getHelpSectionMap()
                    .put(
                            UsageMessageSpec.SECTION_KEY_OPTION_LIST,
                            help -> help.optionList().replace("--=", "-- "));
            line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_SYNOPSIS, help -> {
                String synopsis = help.synopsis(help.synopsisHeadingLength());
                return synopsis.contains("-- COMMAND")
                        ? synopsis
                        : synopsis.replaceFirst("\\s+\\[--=COMMAND]\\.*", "").stripTrailing() + " [-- COMMAND...]\n";
            });
        }
        line.getSubcommands().values().forEach(TargetFlags::claimDoubleDash);
    }

    TargetSpec spec() {
        return new TargetSpec(pid, connect, tokenFile, command, buildTool, startTimeout);
    }

    /** Takes all remaining arguments as they are. */
    static final class Rest implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec spec) {
            if (args.isEmpty()) {
                throw new ParameterException(
                        spec.commandLine(), "A command must follow --, such as: -- java -jar app.jar");
            }
            List<String> words = new ArrayList<>();
            while (!args.isEmpty()) {
                words.add(args.pop());
            }
            option.setValue(words);
        }
    }
}
