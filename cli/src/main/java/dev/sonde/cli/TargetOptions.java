package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.record.agent.Endpoint;
import dev.sonde.record.target.AgentJar;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import dev.sonde.record.target.Remote;
import dev.sonde.record.target.Target;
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

/** The mixin for a TARGET: {@code --pid N}, {@code --connect HOST:PORT} or {@code -- COMMAND...}. */
final class TargetOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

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
        line.getSubcommands().values().forEach(TargetOptions::claimDoubleDash);
    }

    boolean given() {
        if (connect != null && (pid != null || !command.isEmpty())) {
            throw new InputException("--connect names a target, as do --pid and -- COMMAND. Give only one.");
        }
        if (pid != null && !command.isEmpty()) {
            throw new InputException("Both --pid and -- COMMAND name a target. Give only one.");
        }
        return pid != null || connect != null || !command.isEmpty();
    }

    void require() {
        if (!given()) {
            throw new InputException(
                    "No target was named. Add --pid N, or -- and the command that starts the JVM, or --connect HOST:PORT.");
        }
    }

    private AgentSetup agentForLaunch(String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        if (!buildTool) {
            all.add("skipBuildTools=true");
        }
        return new AgentSetup(AgentJar.locate(), all, List.of());
    }

    /** The JVM of --pid or --connect, with the agent in it. */
    Target attach() {
        if (connect != null) {
            return new Remote(Endpoint.ofPort(connect, Secret.read(tokenFile, "SONDE_TOKEN")));
        }
        return Attach.to(Objects.requireNonNull(pid), AgentSetup.of(AgentJar.locate()));
    }

    /** Starts COMMAND so that each of its JVMs waits for a plan. Without a log it has Sonde's input and output. */
    Launch launchProgram(@Nullable Path log) {
        return Launch.start(new LaunchOptions(command, log, agentForLaunch("await=true"), true));
    }

    /** The words after {@code --}, or none. */
    List<String> command() {
        return command;
    }

    /** The JVM that serves the URL, ready for requests. A launched command's output goes to the log. */
    Target openServer(URI url, Path log, boolean withAgent) {
        require();
        if (connect != null) {
            return attach();
        }
        if (pid == null) {
            return launchServer(command, url, log, withAgent);
        }
        Attach.checkPort(pid, url).ifPresent(warning -> {
            spec.commandLine().getErr().println("warning: " + warning);
            spec.commandLine().getErr().flush();
        });
        return withAgent ? attach() : Attach.withoutAgent(pid);
    }

    Target launchServer(List<String> words, URI url, Path log, boolean withAgent) {
        return Launch.server(
                new LaunchOptions(words, log, withAgent ? agentForLaunch() : null),
                url,
                startTimeout,
                Interrupt::pending);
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
