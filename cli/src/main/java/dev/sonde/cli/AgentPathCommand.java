package dev.sonde.cli;

import dev.sonde.record.target.AgentJar;
import dev.sonde.report.Answer;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "agent-path",
        description = "Print where the agent's jar is, for use with -javaagent.",
        footer = {"", "Example:", "  java -javaagent:\"$(sonde agent-path)\"=file=run.sonde -jar app.jar"})
final class AgentPathCommand implements Runnable {
    @Mixin
    private Output output;

    @Override
    public void run() {
        Path jar = AgentJar.locate();
        output.print(Answer.of(jar.toString(), Map.of("path", jar)));
    }
}
