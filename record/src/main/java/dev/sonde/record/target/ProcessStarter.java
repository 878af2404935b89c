package dev.sonde.record.target;

import dev.sonde.common.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates the process of a launch. */
final class ProcessStarter {
    private ProcessStarter() {}

    static Process start(LaunchOptions options, PrivateFolder folder, @Nullable CommandLog log) {
        String program = options.command().get(0);
        if (find(program).isEmpty()) {
            throw cannotRun(program);
        }
        ProcessBuilder builder = new ProcessBuilder(options.command());
        builder.environment().put(ProcessFamily.MARK, folder.path().toString());
        AgentSetup agent = options.agent();
        if (agent != null) {
            builder.environment()
                    .merge("JAVA_TOOL_OPTIONS", agent.toolOptions(folder.path()), (users, ours) -> users + " " + ours);
            // A daemon that runs already would not pass the agent on, and a new one would keep it.
            builder.environment()
                    .merge("GRADLE_OPTS", "-Dorg.gradle.daemon=false", (users, ours) -> users + " " + ours);
        }

        try {
            if (log == null) {
                return builder.inheritIO().start();
            }

            // A server's input stays an open pipe: some stop when theirs ends.
            return builder.command(detached(options.command()))
                    .redirectInput(
                            options.readsInput() ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE)
                    .redirectErrorStream(true)
                    .redirectOutput(log.open())
                    .start();
        } catch (IOException e) {
            throw new InputException(
                    "Cannot start " + program + (log == null ? "" : " with its output in " + options.log()) + " ("
                            + e.getMessage() + "). Check the paths and their permissions.",
                    e);
        }
    }

    /**
     * Starts a shell that ends the process's group when Sonde is killed outright and no exit hook runs. It learns of
     * that from its input, a pipe whose other end only Sonde holds.
     */
    static Optional<Process> watchdog(Process process, PrivateFolder folder, boolean ownGroup) {
        // A command in the user's own group runs on, and its agent gets a moment to stop the sampler.
        String script = "read -r line; " + (ownGroup ? "kill -s TERM -- \"-$1\"" : "sleep 2") + "; rm -rf \"$2\"";
        String pid = Long.toString(process.pid());
        List<String> command = List.of(
                "/bin/sh", "-c", script, "sonde-watchdog", pid, folder.path().toString());
        try {
            return Optional.of(new ProcessBuilder(detached(command))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
        } catch (IOException noShell) {
            return Optional.empty();
        }
    }

    /**
     * Keeps Ctrl-C from the command. A terminal sends it to Sonde's children too, but the partial result needs the
     * target alive.
     */
    private static List<String> detached(List<String> command) {
        List<String> detached = new ArrayList<>(find("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh")));
        detached.addAll(command);
        return detached;
    }

    private static Optional<Path> find(String program) {
        Stream<Path> places = program.contains("/")
                ? Stream.of(Path.of(program))
                : Stream.of(System.getenv()
                                .getOrDefault("PATH", "/usr/bin:/bin")
                                .split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, program));
        return places.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private static InputException cannotRun(String program) {
        String reason;
        if (!Files.isRegularFile(Path.of(program))) {
            reason = program.contains(" ")
                    ? "there is no such program. Give the command after -- as separate words, without quotes around it all."
                    : "there is no such program. Check the command after --.";
        } else if (program.endsWith(".jar")) {
            reason = "it is a jar. Write: -- java -jar " + program;
        } else if (Files.isExecutable(Path.of(program))) {
            reason = "it is not on the PATH. Write ./" + program + " for the file in this folder.";
        } else {
            reason = "it is not executable. Use chmod +x, or put its shell before it.";
        }
        return new InputException("Cannot run '" + program + "': " + reason);
    }
}
