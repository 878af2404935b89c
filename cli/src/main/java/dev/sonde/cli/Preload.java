package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.diff.Comparison;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.json.ResultJson;
import dev.sonde.wire.DefaultPlan;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import picocli.CommandLine;

/**
 * Loads what short commands and an attach need. The launcher runs it once to write a class-data archive, which shortens their start-up
 * time. It changes no file, and opens no connection.
 */
final class Preload {
    private Preload() {}

    public static void main(String[] args) throws IOException {
        CommandLine line = Main.commandLine().setOut(new PrintWriter(Writer.nullWriter()));
        line.execute("--help");
        line.parseArgs("fleet", "top", "--app", "a", "--json", "--sort", "calls", "--limit", "1");
        // An attach goes this far before it finds that there is no such process.
        line.setErr(new PrintWriter(Writer.nullWriter())).execute("record", "--pid", "0", "--out", "/dev/null");
        Wire.Command.newBuilder()
                .setStart(DefaultPlan.sampling(1))
                .build()
                .writeDelimitedTo(OutputStream.nullOutputStream());
        CollectorClient client = new CollectorClient("localhost", "", warning -> {});
        byte[] empty = "{\"methods\": [{\"self\": 1.5}], \"useCases\": [{}]}".getBytes(UTF_8);
        ResultJson.of(client.parse(empty, Top.class));
        ResultJson.of(client.parse(empty, JsonNode.class));
        byte[] nothing = "{\"regressions\": [], \"improvements\": [], \"useCases\": []}".getBytes(UTF_8);
        ResultJson.of(client.parse(nothing, Comparison.class));
    }
}
