package dev.sonde.search.trial;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The time and the requests that a search may spend. Each phase may go up to its own share of both. */
public final class Budget {
    private final LongSupplier clockNanos;
    private final LongSupplier requestsSent;
    private final long totalNanos;
    private final long totalRequests;
    private long startNanos;
    private double share = 1;

    public Budget(Duration time, long requests, LongSupplier clockNanos, LongSupplier requestsSent) {
        this.clockNanos = clockNanos;
        this.requestsSent = requestsSent;
        this.startNanos = clockNanos.getAsLong();
        this.totalNanos = time.toNanos();
        this.totalRequests = requests;
    }

    /** Counts the time from now. */
    public void restartClock() {
        startNanos = clockNanos.getAsLong();
    }

    /** Lets spending go on until this share of the whole is used. */
    public void allow(double shareOfAll) {
        share = shareOfAll;
    }

    /** The limit that forbids one more request, beside those that are about to be sent. */
    public Optional<Ending> exhausted(int unsent) {
        if (requestsSent.getAsLong() + unsent >= Math.ceil(share * totalRequests)) {
            return Optional.of(Ending.REQUESTS);
        }
        return elapsedNanos() >= share * totalNanos ? Optional.of(Ending.TIME) : Optional.empty();
    }

    public long elapsedNanos() {
        return clockNanos.getAsLong() - startNanos;
    }

    public Duration timeLeft() {
        return Duration.ofNanos(Math.max(0, totalNanos - elapsedNanos()));
    }

    public long requestsLeft() {
        return Math.max(0, totalRequests - requestsSent.getAsLong());
    }
}
