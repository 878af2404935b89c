package dev.sonde.search.session;

import dev.sonde.search.request.Request;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where the value of {@code ${name}} comes from.
 *
 * @param readsAnswerTo the requests, as given, in whose answers to look
 * @param source what to send when the value is needed before any answer has held it
 * @param recorded the value of last resort, or empty
 */
public record Rule(
        String name, Extractor extractor, Predicate<Request> readsAnswerTo, Optional<Request> source, String recorded) {
    /** Whether it is the source, wherever it has been aimed. */
    boolean isSource(Request request) {
        return source.filter(one -> sameRoute(one, request)
                        && one.parsedUrl().query().equals(request.parsedUrl().query())
                        && one.body().equals(request.body()))
                .isPresent();
    }

    static boolean sameRoute(Request one, Request other) {
        return one.method().equals(other.method())
                && one.parsedUrl().path().equals(other.parsedUrl().path());
    }

    /** Leaves out the recorded value, which may be a secret. */
    @Override
    public String toString() {
        return name + "=" + extractor
                + source.map(request -> " from " + request.label()).orElse("");
    }
}
