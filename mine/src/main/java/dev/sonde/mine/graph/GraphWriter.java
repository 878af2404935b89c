package dev.sonde.mine.graph;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes graphs as JSON Lines. */
public final class GraphWriter {
    static final int FORMAT = 1;

    private GraphWriter() {}

    public static void write(List<FlowGraph> graphs, OutputStream out) throws IOException {
        try (JsonGenerator json = Json.STANDARD
                .createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .setRootValueSeparator(null)) {
            for (FlowGraph graph : graphs) {
                write(graph, json);
                json.writeRaw('\n');
            }
        }
    }

    private static void write(FlowGraph graph, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeStringField("name", graph.name());
        json.writeStringField("signature", graph.signature());
        json.writeStringField("file", graph.file());
        json.writeBooleanField("estimated", graph.estimated());
        json.writeArrayFieldStart("nodes");
        for (FlowGraph.Node node : graph.nodes()) {
            json.writeStartObject();
            amount("weight", node.weight(), json);
            json.writeFieldName("attributes");
            json.writeArray(
                    node.attributes().toArray(String[]::new),
                    0,
                    node.attributes().size());
            json.writeNumberField("line", node.line());
            json.writeStringField("text", node.text());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("edges");
        for (FlowGraph.Edge edge : graph.edges()) {
            json.writeStartObject();
            json.writeNumberField("from", edge.from());
            json.writeNumberField("to", edge.to());
            amount("frequency", edge.frequency(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void amount(String name, double value, JsonGenerator json) throws IOException {
        if (value == (double) (long) value) {
            json.writeNumberField(name, (long) value);
        } else {
            json.writeNumberField(name, value);
        }
    }
}
