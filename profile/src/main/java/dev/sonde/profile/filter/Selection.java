package dev.sonde.profile.filter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a profile that is wanted. An empty list takes everything.
 *
 * @param event null to pass all events on, and choose the profile's default
 * @param useCases whole names in any letter case, in which {@code *} stands for any text; so are {@code threads}
 * @param packages packages or classes, through one of which a stack must pass
 * @param untilNanos exclusive
 * @param early whether to take an attach's early samples instead of the recording that follows them
 */
public record Selection(
        @Nullable String event,
        List<String> useCases,
        List<String> threads,
        List<String> packages,
        long fromNanos,
        long untilNanos,
        boolean early) {
    public Selection(
            @Nullable String event,
            List<String> useCases,
            List<String> threads,
            List<String> packages,
            long fromNanos,
            long untilNanos) {
        this(event, useCases, threads, packages, fromNanos, untilNanos, false);
    }

    public boolean limitsTime() {
        return fromNanos > 0 || untilNanos < Long.MAX_VALUE;
    }

    /** Whether anything but the event is restricted. */
    public boolean narrows() {
        return limitsTime() || !useCases.isEmpty() || !threads.isEmpty() || !packages.isEmpty();
    }
}
