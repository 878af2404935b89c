package dev.sonde.http.traffic;

import java.util.List;

/**
 * One run of concurrent users.
 *
 * @param users each user's exchanges in order. A user stops at a request without an answer, so a list may be short.
 * @param nanos the slowest user's time: the sum of that user's exchanges
 */
public record ConcurrentRun(List<List<Exchange>> users, long nanos) {
    public ConcurrentRun {
        users = users.stream().map(List::copyOf).toList();
    }

    public double millis() {
        return nanos / 1e6;
    }
}
