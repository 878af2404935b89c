package dev.sonde.record;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Steers a recording by what it has shown so far. The recorder calls it on any of its threads, one at a time. */
public interface Supervision {
    /** Leaves all to the options. */
    Supervision NONE = new Supervision() {};

    /**
     * What a recording has shown.
     *
     * @param firstExecution when the first request or other execution was seen; null if none was
     * @param server whether the program accepts connections
     * @param tests whether a JVM is that of a test runner
     */
    record Observed(Duration elapsed, @Nullable Duration firstExecution, boolean server, boolean tests) {}

    /** How much longer to record, unless the options' duration ends sooner; null for no limit. */
    default @Nullable Duration left(Observed observed) {
        return null;
    }

    /** Asked when a JVM's profile has turned out flat: whether to go on and count its hottest classes' branches. */
    default boolean wantsFlow() {
        return false;
    }
}
