package dev.sonde.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Prints a saved result of a search or a replay as its command would, since no two live runs have the same times. */
@Command(name = "print-saved")
final class PrintSavedCommand implements Callable<Integer> {
    @Parameters
    private File file;

    @Mixin
    private Output output;

    static CommandLine commandLine() {
        return Main.commandLine().addSubcommand(new PrintSavedCommand());
    }

    @Override
    public Integer call() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        ObjectNode saved = ((ObjectNode) mapper.readTree(file)).without("format");
        if (saved.has("steps")) {
            mapper.treeToValue(saved, ReplayReport.class).print(output);
        } else if (output.isJson()) {
            output.json(mapper.treeToValue(saved, SearchJson.class));
        } else {
            SearchJson result = mapper.treeToValue(saved, SearchJson.class);
            new SearchText(result, output).print(result.replayFlags());
        }
        return ExitCode.DONE;
    }
}
