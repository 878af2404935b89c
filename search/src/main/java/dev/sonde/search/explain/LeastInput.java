package dev.sonde.search.explain;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.MutationLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a slow input once all that does not matter has been taken out. It still holds its secrets.
 *
 * @param request the slow one in it
 */
public record LeastInput(
        SavedInput input, Request request, @Nullable GrowthCurve curve) {
    /** The slow request, enlarged along a curve that is steeper than a line, until it would take this long or have this size. */
    public Request enlarged(double millis, int bytes) {
        GrowthCurve growth = curve;
        if (growth == null || !growth.isSuperlinear() || growth.exponential()) {
            return request;
        }
        double now = input.users().stream()
                .flatMap(List::stream)
                .mapToDouble(SavedRequest::millis)
                .max()
                .orElse(millis);
        double factor = Math.pow(millis / Math.max(1, now), 1 / growth.exponent());
        Input alone = Input.of(request);
        MutationLimits limits = new MutationLimits(true, bytes, 1, millis, any -> true);
        return Dimension.of(alone, limits).stream()
                .filter(one -> factor > 1
                        && one.name().equals(growth.parameter())
                        && one.measure().equals(growth.measure()))
                .findFirst()
                .flatMap(one -> one.resize(
                        alone, Math.min(one.room(alone, limits), (long) (factor * (double) one.sizeIn(alone)))))
                .map(larger -> larger.requests().get(0))
                .orElse(request);
    }
}
