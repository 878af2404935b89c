package dev.sonde.mine.graph;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import dev.sonde.common.json.Json;
import dev.sonde.common.json.WholeNumbers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes graphs as JSON Lines. */
public final class GraphWriter {
    static final int FORMAT = 1;

    private static final JsonMapper JSON = Json.STANDARD
            .rebuild()
            .addModule(new SimpleModule().addSerializer(double.class, new StdDelegatingSerializer(new WholeNumbers())))
            .build();

    record Line(int format, @JsonUnwrapped FlowGraph graph) {}

    private GraphWriter() {}

    public static void write(List<FlowGraph> graphs, OutputStream out) throws IOException {
        for (FlowGraph graph : graphs) {
            out.write(JSON.writeValueAsBytes(new Line(FORMAT, graph)));
            out.write('\n');
        }
        out.flush();
    }
}
