package dev.sonde.search.contrast;

import dev.sonde.profile.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The method that adds most to one slow request. {@code leaf} and {@code applicationLine} are as in {@link Bottleneck.Site}.
 *
 * @param through the first few included methods beneath it on the costliest way down, or a turn of its recursion
 * @param share the part of that request's cost that it bears
 */
public record LeadingMethod(
        String method,
        Location location,
        @Nullable Location caller,
        List<String> through,
        @Nullable String leaf,
        @Nullable Location applicationLine,
        double share) {}
