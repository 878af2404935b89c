package dev.sonde.http.session;

import dev.sonde.http.format.Extraction;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where the value of {@code ${name}} comes from.
 *
 * @param readsAnswerTo the requests, as given, in whose answers to look
 * @param source what to send when the value is needed before any answer has held it
 * @param recorded the value of last resort, or empty
 */
public record ExtractionRule(
        String name, Extractor extractor, Predicate<Request> readsAnswerTo, Optional<Request> source, String recorded) {
    public static ExtractionRule of(Extraction given) {
        Request source = given.source();
        return new ExtractionRule(
                given.name(),
                new Extractor(given.extractor()),
                request -> given.sharesRoute() ? sameContent(source, request) : sameRoute(source, request),
                Optional.of(source),
                "");
    }

    /** Whether it is the source, wherever it has been aimed. */
    boolean isSource(Request request) {
        return source.filter(one -> sameContent(one, request)).isPresent();
    }

    /**
     * Whether a write can do without a live value. What a page showed in the recording may well be there still. What a
     * write created is not, and its id may belong to something else. A wrong CSRF token is only refused.
     */
    boolean hasHarmlessFallback() {
        return SessionNames.isCsrf(name)
                || (!recorded.isEmpty() && source.filter(Request::mayChangeData).isEmpty());
    }

    private static boolean sameContent(Request one, Request other) {
        return sameRoute(one, other)
                && one.parsedUrl().query().equals(other.parsedUrl().query())
                && one.body().equals(other.body());
    }

    static boolean sameRoute(Request one, Request other) {
        return one.route().equals(other.route());
    }

    /** Leaves out the recorded value, which may be a secret. */
    @Override
    public String toString() {
        return name + "=" + Secrets.masked(extractor.toString())
                + source.map(request -> " from " + request.label()).orElse("");
    }
}
