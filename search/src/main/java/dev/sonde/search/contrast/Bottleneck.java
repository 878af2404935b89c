package dev.sonde.search.contrast;

import dev.sonde.http.request.Request;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method that makes slow requests slow. Costs and calls are means for one request, costs in the fitness's unit.
 *
 * @param inTrigger its cost in the slow request in which it costs most
 * @param group shared by methods that act together, counted from 1
 */
public record Bottleneck(
        Method method,
        double score,
        double slow,
        double fast,
        double slowCalls,
        double fastCalls,
        Request trigger,
        double inTrigger,
        double pValue,
        int group,
        Site site) {
    Bottleneck with(double otherScore, int otherGroup) {
        return new Bottleneck(
                method, otherScore, slow, fast, slowCalls, fastCalls, trigger, inTrigger, pValue, otherGroup, site);
    }

    /**
     * Where the cost arises.
     *
     * @param leaf the innermost Java method beneath it that costs most, if that is another
     * @param drivenBy the caller whose loop makes it costly, and whose cost includes most of its own
     * @param applicationLine for a dependency's method, the nearest line of the application that leads to it
     * @param path from the entry point to the method, with recursion folded
     * @param through the first few included methods beneath it on the costliest way down, or a turn of its recursion
     */
    public record Site(
            Location location,
            boolean application,
            @Nullable String leaf,
            @Nullable String drivenBy,
            @Nullable Location applicationLine,
            List<Location> path,
            List<String> through) {}
}
