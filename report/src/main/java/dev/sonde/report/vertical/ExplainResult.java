package dev.sonde.report.vertical;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.vertical.explain.Explanation;
import java.nio.file.Path;

/**
 * An explanation, and the recording that its advice refers to.
 *
 * @param hasWallSamples whether {@code top} could show the code of a slow stretch
 */
@JsonPropertyOrder("kind")
public record ExplainResult(
        @JsonUnwrapped Explanation explanation,
        @JsonIgnore Path file,
        @JsonIgnore boolean hasWallSamples) {
    @JsonProperty
    String kind() {
        return "explain";
    }
}
