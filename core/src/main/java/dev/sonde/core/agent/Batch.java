package dev.sonde.core.agent;

import dev.sonde.wire.Wire;
import java.util.List;

/** What an agent measured between two collections. */
public record Batch(List<Wire.Execution> executions, List<Span> spans, List<AgentSample> samples) {}
