package dev.sonde.http.traffic;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;

/** Puts the server's state back, before every so many trials. */
public final class Reset {
    /** What does it. A failure is a {@link dev.sonde.common.TargetException}. */
    public interface Action {
        void run() throws InterruptedException;
    }

    private final long every;
    private final boolean restarts;
    private final Action action;
    private long trials;

    private Reset(long every, boolean restarts, Action action) {
        requirePositive(every);
        this.every = every;
        this.restarts = restarts;
        this.action = action;
    }

    public static void requirePositive(long every) {
        if (every < 1) {
            throw new InputException(Setting.RESET_EVERY + " must be 1 or more: it counts trials.");
        }
    }

    static Reset never() {
        return hook(Long.MAX_VALUE, () -> {});
    }

    /** It also runs before the first trial, so that every trial can start alike. */
    public static Reset hook(long every, Action action) {
        return new Reset(every, false, action);
    }

    /** The action replaces the JVM. The first trial has a new one already. */
    public static Reset restart(long every, Action action) {
        return new Reset(every, true, action);
    }

    /** Whether {@link #beforeTrial} is about to replace the JVM. */
    public boolean restartIsDue() {
        return restarts && isDue();
    }

    /** Counts a trial, and resets first if it is time. */
    public void beforeTrial() throws InterruptedException {
        if (isDue()) {
            action.run();
        }
        trials++;
    }

    private boolean isDue() {
        return trials % every == 0 && (trials > 0 || !restarts);
    }
}
