package dev.sonde.app;

import dev.sonde.common.InputException;
import dev.sonde.record.agent.Endpoint;
import dev.sonde.record.target.AgentJar;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.record.target.Launch;
import dev.sonde.record.target.LaunchOptions;
import dev.sonde.record.target.LogFilter;
import dev.sonde.record.target.Remote;
import dev.sonde.record.target.Target;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names the JVM to measure in one of three ways, or names none. Making one starts nothing.
 *
 * @param connect the host and control port of an agent that is running
 * @param tokenFile holds that port's token; without it, the variable SONDE_TOKEN does
 * @param command starts the JVM; empty for none
 * @param buildTool whether to measure the JVM of Maven or Gradle too, if the command starts one
 * @param startTimeout how long the command may take until its server answers
 */
public record TargetSpec(
        @Nullable Long pid,
        @Nullable String connect,
        @Nullable Path tokenFile,
        List<String> command,
        boolean buildTool,
        Duration startTimeout) {
    public static final TargetSpec NONE = ofCommand(List.of());

    public static TargetSpec ofCommand(List<String> command) {
        return new TargetSpec(null, null, null, command, false, Duration.ofMinutes(2));
    }

    /** Whether a target is named. It is an error to name two. */
    public boolean given() {
        if (connect != null && (pid != null || launches())) {
            throw new InputException("--connect names a target, as do --pid and -- COMMAND. Give only one.");
        }
        if (pid != null && launches()) {
            throw new InputException("Both --pid and -- COMMAND name a target. Give only one.");
        }
        return pid != null || connect != null || launches();
    }

    public void require() {
        if (!given()) {
            throw new InputException(
                    "No target was named. Add --pid N, or -- and the command that starts the JVM, or --connect HOST:PORT.");
        }
    }

    /** Whether Sonde starts the JVM itself. */
    public boolean launches() {
        return !command.isEmpty();
    }

    /** The JVM that is already running, with the agent in it. */
    public Target attach() {
        if (connect != null) {
            return new Remote(Endpoint.ofPort(connect, Secret.read(tokenFile, "SONDE_TOKEN")));
        }
        return Attach.to(Objects.requireNonNull(pid), AgentSetup.of(AgentJar.locate()));
    }

    /** Starts the command so that each of its JVMs waits for a plan. Without a log it has Sonde's input and output. */
    public Launch launchProgram(@Nullable Path log) {
        return Launch.start(new LaunchOptions(command, log, null, agentForLaunch("await=true"), true));
    }

    /**
     * The JVM that serves the URL, ready for requests. Only a launched command asks for a log, which gets its output
     * without the secrets when it ends.
     */
    public Target openServer(URI url, Supplier<Path> log, LogSecrets secrets, boolean withAgent, Progress progress) {
        require();
        if (connect != null) {
            return attach();
        }
        if (pid == null) {
            LogFilter filter = new LogFilter(secrets::hideIn, progress::warn);
            LaunchOptions launch =
                    new LaunchOptions(command, log.get(), filter, withAgent ? agentForLaunch() : null, false);
            return Launch.server(launch, url, startTimeout, progress::stopRequested);
        }
        Attach.checkPort(pid, url).ifPresent(progress::warn);
        return withAgent ? attach() : Attach.withoutAgent(pid);
    }

    /** The same settings for a command that Sonde has made up. */
    public TargetSpec launching(List<String> words) {
        return new TargetSpec(null, null, null, words, buildTool, startTimeout);
    }

    private AgentSetup agentForLaunch(String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        if (!buildTool) {
            all.add("skipBuildTools=true");
        }
        return new AgentSetup(AgentJar.locate(), all);
    }
}
