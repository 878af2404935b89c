package dev.sonde.app.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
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
import org.jspecify.annotations.Nullable;

/**
 * How to put back the state of a server in which it grows.
 *
 * @param file requests that do so
 * @param command a line for the shell that does so
 * @param restart whether to start the server again instead
 * @param every the trials or runs between resets, or null for the default
 */
public record ResetOptions(
        @Nullable Path file,
        @Nullable String command,
        boolean restart,
        @Nullable Integer every) {
    public static final ResetOptions NONE = new ResetOptions(null, null, false, null);

    private static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(2);
    private static final int TRIALS_BETWEEN_RESTARTS = 1000;

    /** Checks these options against the target, and reads the requests of the file. */
    List<Request> requests(Policy policy, TargetSpec target, RequestLoader loader) {
        boolean hook = file != null || command != null;
        if (restart && (hook || !target.launches())) {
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
        return file == null ? List.of() : loader.sequence("--reset", file, request -> request, policy);
    }

    /** {@code startAgain} replaces the server, and sends the setup. */
    void install(TrafficClient client, List<Request> requests, FlagSecrets secrets, Reset.Action startAgain) {
        if (restart) {
            client.resetWith(Reset.restart(requireNonNullElse(every, TRIALS_BETWEEN_RESTARTS), startAgain));
        } else if (file != null || command != null) {
            String line = command == null ? null : secrets.command(FlagSecrets.RESET_COMMAND, command);
            client.resetWith(Reset.hook(requireNonNullElse(every, 1), () -> {
                if (line != null) {
                    new ShellCommand(Setting.RESET_COMMAND, line, COMMAND_TIMEOUT).run(Map.of());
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
