package dev.sonde.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.json.Json;
import dev.sonde.report.search.SearchAnswer;
import dev.sonde.report.search.SearchText;
import dev.sonde.report.traffic.ReplayResult;
import dev.sonde.report.traffic.ReplayText;
import dev.sonde.search.SearchResult;
import java.io.File;
import java.io.IOException;
import java.util.List;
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
        JsonNode saved = Json.RESULTS.readTree(file);
        if (saved.has("steps")) {
            ReplayCommand.print(
                    ReplayText.answer(Json.RESULTS.treeToValue(saved, ReplayResult.class), List.of()), output);
        } else {
            output.print(
                    SearchAnswer.of(Json.RESULTS.treeToValue(saved, SearchResult.class), false), SearchText::lines);
        }
        return ExitCode.DONE;
    }
}
