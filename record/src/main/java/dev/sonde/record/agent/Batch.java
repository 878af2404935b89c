package dev.sonde.record.agent;

import dev.sonde.wire.Wire;
import java.util.List;

/** What an agent measured between two collections. */
public record Batch(Wire.Batch report, List<Span> spans, List<AgentSample> samples) {
    public List<Wire.Execution> executions() {
        return report.getExecutionsList();
    }
}
