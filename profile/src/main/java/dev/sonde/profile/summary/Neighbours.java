package dev.sonde.profile.summary;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.sonde.common.json.WholeNumbers;
import java.util.List;

/** Where a method's cost comes from and goes to, largest first. Overloads are taken together. */
public record Neighbours(String method, List<Edge> callers, List<Edge> callees, List<Line> lines) {
    /** The cost of the stacks in which the other method calls this one directly, or is called by it. */
    public record Edge(
            String method,
            @JsonSerialize(converter = WholeNumbers.class) double cost) {}

    /** The cost of one source line of the method. */
    public record Line(
            int line,
            @JsonSerialize(converter = WholeNumbers.class) double self,
            @JsonSerialize(converter = WholeNumbers.class) double inclusive) {}
}
