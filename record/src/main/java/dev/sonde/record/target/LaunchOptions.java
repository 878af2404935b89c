package dev.sonde.record.target;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to start.
 *
 * @param log receives the command's output; if null, the command shares Sonde's input, output and Ctrl-C
 * @param filter null to let the command write its log directly
 * @param agent null to start the command as it is
 * @param readsInput whether the command gets Sonde's input even with a log
 */
public record LaunchOptions(
        List<String> command,
        @Nullable Path log,
        @Nullable LogFilter filter,
        @Nullable AgentSetup agent,
        boolean readsInput) {
    public LaunchOptions {
        command = List.copyOf(command);
        if (command.isEmpty()) {
            throw new IllegalArgumentException("empty command");
        }
    }

    public LaunchOptions(List<String> command, @Nullable Path log, @Nullable AgentSetup agent) {
        this(command, log, null, agent, false);
    }
}
