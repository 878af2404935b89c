package dev.sonde.http.traffic;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Spaces the requests of all users: by the rate that was asked for, and further once the server answers 429. */
final class RateLimiter {
    static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final long FIRST_BACKOFF_NANOS = 50_000_000;
    private static final long LONGEST_BACKOFF_NANOS = 2_000_000_000;

    private final long intervalNanos;
    private final LongSupplier nanoClock;
    private long backoffNanos;
    private long nextNanos;

    RateLimiter(double requestsPerSecond, LongSupplier nanoClock) {
        this.intervalNanos = (long) Math.min(1e9 / requestsPerSecond, 1e15);
        this.nanoClock = nanoClock;
        this.nextNanos = nanoClock.getAsLong();
    }

    /**
     * Waits until a request may be sent. No time is reserved in advance, so that a 429 also holds back those who
     * already wait.
     */
    void await() throws InterruptedException {
        for (long wait = tryTurn(); wait > 0; wait = tryTurn()) {
            TimeUnit.NANOSECONDS.sleep(wait);
        }
    }

    synchronized long nanosUntilTurn() {
        return Math.max(0, nextNanos - nanoClock.getAsLong());
    }

    /** Takes a turn and returns 0, or returns the nanoseconds until the next one. */
    synchronized long tryTurn() {
        long now = nanoClock.getAsLong();
        if (nextNanos - now > 0) {
            return nextNanos - now;
        }
        nextNanos = now + Math.max(intervalNanos, backoffNanos);
        return 0;
    }

    synchronized void tooManyRequests(Duration retryAfter) {
        long doubled = Math.max(FIRST_BACKOFF_NANOS, 2 * Math.max(intervalNanos, backoffNanos));
        backoffNanos = Math.min(doubled, LONGEST_BACKOFF_NANOS);
        long resume = nanoClock.getAsLong() + Math.max(backoffNanos, retryAfter.toNanos());
        if (resume - nextNanos > 0) {
            nextNanos = resume;
        }
    }

    /** Recovers more slowly than it backs off, so that the rate settles below the server's limit. */
    synchronized void accepted() {
        backoffNanos = backoffNanos * 9 / 10;
    }

    /** The pause that a Retry-After header asks for, in seconds or as a date, up to {@link #LONGEST_PAUSE}. */
    static Duration retryAfter(String header, Instant now) {
        Duration asked;
        try {
            asked = header.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(now, ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
        if (asked.isNegative()) {
            return Duration.ZERO;
        }
        return asked.compareTo(LONGEST_PAUSE) > 0 ? LONGEST_PAUSE : asked;
    }
}
