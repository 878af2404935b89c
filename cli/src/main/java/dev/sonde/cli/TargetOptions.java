package dev.sonde.cli;

import dev.sonde.core.InputException;
import dev.sonde.core.target.AgentJar;
import dev.sonde.core.target.AgentSetup;
import dev.sonde.core.target.Attach;
import dev.sonde.core.target.Launch;
import dev.sonde.core.target.LaunchOptions;
import dev.sonde.core.target.Target;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The mixin for a TARGET: {@code --pid N} or {@code -- COMMAND...}. */
final class TargetOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--pid", paramLabel = "N", description = "The running JVM to measure.")
    private @Nullable Long pid;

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
                return synopsis.replaceFirst("\\s+\\[--=COMMAND]\\.*", "").stripTrailing() + " [-- COMMAND...]\n";
            });
        }
        line.getSubcommands().values().forEach(TargetOptions::claimDoubleDash);
    }

    boolean given() {
        if (pid != null && !command.isEmpty()) {
            throw new InputException("Both --pid and -- COMMAND name a target. Give only one.");
        }
        return pid != null || !command.isEmpty();
    }

    void require() {
        if (!given()) {
            throw new InputException("No target was named. Add --pid N, or -- and the command that starts the JVM.");
        }
    }

    /** The JVM of --pid, with the agent in it. */
    Target attach() {
        return Attach.to(Objects.requireNonNull(pid), AgentSetup.of(AgentJar.locate()));
    }

    /** Starts COMMAND so that each of its JVMs waits for a plan. Without a log it has Sonde's input and output. */
    Launch launchProgram(@Nullable Path log) {
        AgentSetup agent = new AgentSetup(AgentJar.locate(), List.of("await=true"), List.of());
        return Launch.start(new LaunchOptions(command, log, agent, true));
    }

    /** The words after {@code --}, or none. */
    List<String> command() {
        return command;
    }

    /** The JVM that serves the URL, ready for requests. A launched command's output goes to the log. */
    Target openServer(URI url, Path log, boolean withAgent) {
        require();
        AgentSetup agent = withAgent ? AgentSetup.of(AgentJar.locate()) : null;
        if (pid == null) {
            return Launch.server(new LaunchOptions(command, log, agent), url, startTimeout, Interrupt::pending);
        }
        Attach.checkPort(pid, url).ifPresent(warning -> {
            spec.commandLine().getErr().println("warning: " + warning);
            spec.commandLine().getErr().flush();
        });
        return agent == null ? Attach.withoutAgent(pid) : Attach.to(pid, agent);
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
