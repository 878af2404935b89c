package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.ShellCommand;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Reset;
import dev.sonde.http.traffic.TrafficClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that puts back the state of a server in which it grows. */
final class ResetOptions {
    private static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(2);
    private static final int TRIALS_BETWEEN_RESTARTS = 1000;

    @Option(names = "--reset", paramLabel = "FILE", description = "Requests that put the state back, writes included.")
    private @Nullable Path file;

    @Option(names = "--reset-command", paramLabel = Config.SHELL, description = "A command that puts the state back.")
    private @Nullable String command;

    @Option(names = "--restart", description = "Put the state back by starting COMMAND again.")
    private boolean restart;

    @Option(
            names = "--reset-every",
            paramLabel = "N",
            description = "Trials or runs between resets (default: 1, or 1000 with --restart).")
    private @Nullable Integer every;

    List<Path> files() {
        return Stream.ofNullable(file).toList();
    }

    /** Checks the flags, and reads the requests of --reset. */
    List<Request> requests(Policy policy, TrafficOptions traffic, TargetSpec target, Output output) {
        boolean hook = file != null || command != null;
        if (restart && (hook || target.command().isEmpty())) {
            throw new InputException(
                    hook
                            ? "--restart puts the state back by itself. Give it, or --reset and --reset-command."
                            : "--restart needs a server that Sonde starts. Add -- COMMAND, or use --reset.");
        }
        if (every != null) {
            Reset.requirePositive(every);
            if (!hook && !restart) {
                throw new InputException("--reset-every needs --reset, --reset-command or --restart.");
            }
        }
        return file == null ? List.of() : traffic.sequence("--reset", file, request -> request, policy, output);
    }

    /** {@code startAgain} replaces the server, and sends the setup. */
    void install(TrafficClient client, List<Request> requests, FlagSecrets secrets, Reset.Action startAgain) {
        if (restart) {
            client.resetWith(Reset.restart(requireNonNullElse(every, TRIALS_BETWEEN_RESTARTS), startAgain));
        } else if (file != null || command != null) {
            String line = command == null ? null : secrets.command(FlagSecrets.RESET_COMMAND, command);
            client.resetWith(Reset.hook(requireNonNullElse(every, 1), () -> {
                if (line != null) {
                    new ShellCommand("--reset-command", line, COMMAND_TIMEOUT).run(Map.of());
                }
                if (!requests.isEmpty()) {
                    client.sendReset(requests);
                }
            }));
        }
    }

    /** A restart is left out: a replay is short, and starts its own server. */
    List<String> replayFlags(FlagSecrets secrets) {
        List<String> flags = new ArrayList<>();
        if (file != null) {
            flags.addAll(List.of("--reset", file.toString()));
        }
        if (command != null) {
            flags.addAll(List.of("--reset-command", secrets.hideCommand(FlagSecrets.RESET_COMMAND, command)));
        }
        return flags;
    }
}
