package dev.sonde.record.target;

import dev.sonde.record.agent.Endpoint;
import java.util.OptionalInt;

/** A running JVM that Sonde measures. */
public interface Target extends AutoCloseable {
    /** 0 for a JVM behind a control port. */
    long pid();

    /** What messages call it. */
    default String name() {
        return "JVM " + pid();
    }

    /**
     * Where the agent listens.
     *
     * @throws IllegalStateException if the target was opened without the agent
     */
    Endpoint endpoint();

    /** Whether Sonde started it, and so will end it. */
    default boolean launched() {
        return false;
    }

    boolean isAlive();

    /** Known once a launched command has ended together with the JVM. */
    default OptionalInt exitCode() {
        return OptionalInt.empty();
    }

    /** Sentences on how the JVM ended: the exit code and the last lines of its log, where known. */
    String describeEnd();

    /** Ends all that was launched, leaves an attached JVM running, and removes temporary files. */
    @Override
    void close();
}
