package dev.sonde.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.span.Frequent;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The JSON of {@code mine}. It is streamed, since there may be millions of patterns. */
final class MineJson {
    private MineJson() {}

    static void writeAll(Mined mined, List<Frequent> patterns, JsonGenerator json) throws IOException {
        footing(mined, json);
        json.writeArrayFieldStart("patterns");
        for (Frequent pattern : patterns) {
            json.writeStartObject();
            pattern(pattern.written(mined.corpus()), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static void writeFindings(Mined mined, CostlyPatterns findings, JsonGenerator json) throws IOException {
        footing(mined, json);
        json.writeBooleanField("costly", findings.costly());
        json.writeArrayFieldStart("patterns");
        for (CostlyPattern finding : findings.list()) {
            json.writeStartObject();
            pattern(finding.pattern(), json);
            finding(finding, json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void footing(Mined mined, JsonGenerator json) throws IOException {
        Flow flow = mined.flow();
        json.writeStringField("kind", "mine");
        json.writeStringField("level", mined.inBlocks() ? "block" : "instruction");
        json.writeNumberField("totalGraphs", flow.graphs().size());
        json.writeNumberField("totalNodes", mined.corpus().nodes());
        if (flow.event() != null) {
            json.writeStringField("event", flow.event().name());
            json.writeNumberField("samples", flow.samples());
        }
        json.writeNumberField("estimatedShare", flow.estimatedShare());
        json.writeBooleanField("complete", mined.stoppedBy() == null);
        if (mined.stoppedBy() != null) {
            json.writeStringField("stoppedBy", mined.stoppedBy());
        }
        json.writeFieldName("warnings");
        texts(mined.warnings(), json);
    }

    private static void pattern(Frequent.Written pattern, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("nodes");
        for (List<String> attributes : pattern.nodes()) {
            texts(attributes, json);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("edges");
        for (List<Integer> edge : pattern.edges()) {
            numbers(edge, json);
        }
        json.writeEndArray();
        json.writeNumberField("weightSupport", pattern.support().weight());
        json.writeNumberField("frequencySupport", pattern.support().frequency());
        json.writeNumberField("graphs", pattern.support().graphs());
    }

    private static void finding(CostlyPattern finding, JsonGenerator json) throws IOException {
        json.writeStringField("form", finding.form());
        json.writeNumberField("share", finding.share());
        json.writeArrayFieldStart("nodeShares");
        for (double share : finding.nodeShares()) {
            json.writeNumber(share);
        }
        json.writeEndArray();
        json.writeObjectFieldStart("seen");
        for (Map.Entry<String, Double> seen : finding.seen().entrySet()) {
            json.writeNumberField(seen.getKey(), seen.getValue());
        }
        json.writeEndObject();
        if (!finding.hint().isEmpty()) {
            json.writeStringField("hint", finding.hint());
        }
        json.writeArrayFieldStart("instances");
        for (CostlyPattern.Instance instance : finding.instances()) {
            json.writeStartObject();
            json.writeStringField("method", instance.graph().name());
            json.writeStringField("signature", instance.graph().signature());
            json.writeStringField("file", instance.graph().file());
            json.writeNumberField("line", instance.line());
            json.writeNumberField("share", instance.share());
            json.writeFieldName("nodes");
            numbers(instance.nodes(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void texts(List<String> texts, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }

    private static void numbers(List<Integer> numbers, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int number : numbers) {
            json.writeNumber(number);
        }
        json.writeEndArray();
    }
}
