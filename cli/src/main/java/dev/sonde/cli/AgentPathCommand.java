package dev.sonde.cli;

import dev.sonde.record.target.AgentJar;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "agent-path",
        description = "Print where the agent's jar is, for use with -javaagent.",
        footer = {"", "Example:", "  java -javaagent:\"$(sonde agent-path)\"=file=run.sonde -jar app.jar"})
final class AgentPathCommand implements Runnable {
    @Mixin
    private Output output;

    record Result(Path path) {}

    @Override
    public void run() {
        Path jar = AgentJar.locate();
        if (output.isJson()) {
            output.json(new Result(jar));
        } else {
            output.line(jar.toString());
        }
    }
}
