package dev.sonde.record.target;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls for what the system cannot announce, such as a port that opens or an orphan that ends. */
final class Polling {
    private static final long POLL_MILLIS = 20;

    private Polling() {}

    /** Whether the condition came true in time. An interrupt is kept for the caller, and does not cut the wait. */
    static boolean until(BooleanSupplier condition, Duration limit) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (!condition.getAsBoolean()) {
                if (System.nanoTime() - start >= limit.toNanos()) {
                    return false;
                }
                try {
                    Thread.sleep(POLL_MILLIS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            return true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
