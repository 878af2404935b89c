package dev.sonde.mine.finding;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.mine.graph.FlowGraph;
import dev.sonde.mine.span.Frequent;
import java.util.List;
import java.util.Map;

/**
 * A pattern, and what it costs. Shares are of all graphs' weight.
 *
 * @param form the pattern in one line
 * @param words each node as it reads, and {@code nodeShares} its share, in the order of the pattern's nodes
 * @param seen for each thing that was seen at its nodes, such as {@code interpreted}, the part of its share there
 * @param hint a well-known remedy, or empty
 * @param instances the heaviest
 */
public record CostlyPattern(
        @JsonUnwrapped Frequent.Written pattern,
        String form,
        @JsonIgnore List<String> words,
        double share,
        List<Double> nodeShares,
        Map<String, Double> seen,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String hint,
        List<Instance> instances) {
    /**
     * One instance.
     *
     * @param nodes the graph's node for each of the pattern's
     * @param line that of its heaviest node
     */
    @JsonPropertyOrder({"method", "signature", "file", "line", "share", "nodes"})
    public record Instance(@JsonIgnore FlowGraph graph, List<Integer> nodes, double share, int line) {
        @JsonProperty
        public String method() {
            return graph.name();
        }

        @JsonProperty
        public String signature() {
            return graph.signature();
        }

        @JsonProperty
        public String file() {
            return graph.file();
        }
    }
}
