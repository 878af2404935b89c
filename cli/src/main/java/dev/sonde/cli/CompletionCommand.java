package dev.sonde.cli;

import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands and flags in bash and zsh.",
        footer = {"", "Example:", "  source <(sonde completion)"})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Output output;

    @Override
    public void run() {
        String script = AutoComplete.bash("sonde", spec.root().commandLine());
        if (output.isJson()) {
            output.json(Map.of("script", script));
        } else {
            output.line(script);
        }
    }
}
