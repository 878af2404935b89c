package dev.sonde.search.explain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.search.contrast.LeadingMethod;
import dev.sonde.search.trial.InputFile;
import dev.sonde.search.value.Excerpt;
import dev.sonde.search.value.MutationLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bottleneck, with the least input that shows it; docs/growing.md describes the JSON. Costs are in the fitness's unit.
 *
 * @param requestsBefore in the input before it was shrunk
 * @param finished false if the budget ended among the experiments
 * @param test the file of a JUnit test, if a method was searched
 */
public record SearchFinding(
        @JsonUnwrapped LeadingMethod cause,
        @JsonUnwrapped SlowRequest slow,
        @JsonUnwrapped InputFile input,
        int requestsBefore,
        List<Parameter> parameters,
        @Nullable GrowthCurve growth,
        boolean finished,
        @Nullable String test) {
    /** The slow request of the input, with its cost, its size, and its values in one line. */
    public record SlowRequest(double millis, MaskedRequest request, int bytes, String excerpt) {
        static SlowRequest of(Request request, double cost) {
            return new SlowRequest(cost, MaskedRequest.of(request), MutationLimits.size(request), Excerpt.of(request));
        }
    }

    /** {@code without} is the slow request's cost with the parameter left out or at its simplest. */
    public record Parameter(String route, String name, boolean matters, double without) {}
}
