package dev.sonde.search.explain;

import dev.sonde.search.contrast.Cause;
import dev.sonde.search.replay.SavedInput;
import dev.sonde.search.request.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bottleneck, with the least input that shows it. Costs are in the fitness's unit.
 *
 * @param request the slow one in that input, whose cost {@code cost} is
 * @param requestsBefore in the input before it was shrunk
 * @param finished false if the budget ended among the experiments
 */
public record Finding(
        Cause cause,
        SavedInput input,
        Request request,
        double cost,
        int requestsBefore,
        List<Parameter> parameters,
        @Nullable Curve curve,
        boolean finished) {
    /** {@code without} is the slow request's cost with the parameter left out or at its simplest. */
    public record Parameter(String route, String name, boolean matters, double without) {}
}
