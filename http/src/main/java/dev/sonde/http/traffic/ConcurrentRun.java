package dev.sonde.http.traffic;

import java.util.List;
import java.util.stream.LongStream;

/**
 * One run of concurrent users.
 *
 * @param users each user's exchanges in order. A user stops at a request without an answer, so a list may be short.
 */
public record ConcurrentRun(List<List<Exchange>> users) {
    public ConcurrentRun {
        users = users.stream().map(List::copyOf).toList();
    }

    /** The slowest user's time: the sum of that user's exchanges. */
    public double millis() {
        LongStream nanos = users.stream()
                .mapToLong(user -> user.stream().mapToLong(Exchange::nanos).sum());
        return nanos.max().orElse(0) / 1e6;
    }
}
