package dev.sonde.search.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.function.Predicate;

/**
 * How far inputs may be changed.
 *
 * @param values whether values may change at all
 * @param bytes of one request's path, query and body
 * @param requests for each user
 * @param millis the time of a request at which there is no point in making it slower
 * @param sendable the rules of the traffic, which a changed URL may run into
 */
public record MutationLimits(boolean values, int bytes, int requests, double millis, Predicate<Request> sendable) {
    public static int size(Request request) {
        return request.parsedUrl().target().getBytes(UTF_8).length
                + request.body().size();
    }

    public static int largestSize(Input input) {
        return input.requests().stream().mapToInt(MutationLimits::size).max().orElse(0);
    }

    /** A request that the user gave may be over the cap; it may then shrink, but not grow. */
    public boolean allow(Input changed, Input original) {
        int most = Math.max(bytes, largestSize(original));
        return changed.users().stream().allMatch(user -> user.size() <= requests)
                && changed.requests().stream().allMatch(request -> size(request) <= most && sendable.test(request));
    }
}
