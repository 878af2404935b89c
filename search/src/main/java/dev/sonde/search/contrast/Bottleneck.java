package dev.sonde.search.contrast;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.profile.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method that makes slow requests slow. Costs are in the fitness's unit.
 *
 * @param group shared by methods that act together, counted from 1
 * @param inTrigger its cost in {@code trigger}, the slow request in which it costs most
 * @param callsInTrigger its mean calls in that request; null in a saved result that does not say
 */
public record Bottleneck(
        @JsonSetter(nulls = Nulls.FAIL) String method,
        String signature,
        double score,
        @JsonUnwrapped Sides sides,
        int group,
        @JsonUnwrapped Site site,
        MaskedRequest trigger,
        double inTrigger,
        @Nullable Double callsInTrigger) {
    Bottleneck inGroup(int other) {
        return new Bottleneck(method, signature, score, sides, other, site, trigger, inTrigger, callsInTrigger);
    }

    /** The method's mean cost and calls in one slow request and in one fast request, and the test of their difference. */
    public record Sides(double slow, double fast, double slowCalls, double fastCalls, double pValue) {}

    /**
     * Where the cost arises.
     *
     * @param origin {@code application} or {@code library}
     * @param leaf the innermost Java method beneath it that costs most, if that is another
     * @param drivenBy the caller whose loop makes it costly, and whose cost includes most of its own
     * @param applicationLine for a dependency's method, the nearest line of the application that leads to it
     * @param path from the entry point to the method, with recursion folded
     */
    public record Site(
            String file,
            int line,
            String origin,
            @Nullable String leaf,
            @Nullable String drivenBy,
            @Nullable Location applicationLine,
            List<Location> path) {}
}
