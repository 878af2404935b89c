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

    public double allowed() {
        return share;
    }

    /** The share of the time or of the requests that is gone, whichever is greater. */
    public double spent() {
        return Math.min(
                1, Math.max((double) elapsedNanos() / totalNanos, (double) requestsSent.getAsLong() / totalRequests));
    }

    /** Lets spending go on until this share of what is left now is used. */
    public void allowOfRest(double shareOfRest) {
        double spent = spent();
        allow(spent + shareOfRest * (1 - spent));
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

    /** Of what is allowed now. */
    public double millisLeft() {
        return Math.max(0, share * totalNanos - elapsedNanos()) / 1e6;
    }

    /** Of what is allowed now. */
    public long requestsLeft() {
        return Math.max(0, (long) (share * totalRequests) - requestsSent.getAsLong());
    }
}
