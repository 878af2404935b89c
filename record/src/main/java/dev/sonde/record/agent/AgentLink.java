package dev.sonde.record.agent;

import dev.sonde.wire.Wire;
import java.time.Duration;

/** Where a session's replies come from: an agent, or the file that one wrote. */
public interface AgentLink extends AutoCloseable {
    /** Throws {@link dev.sonde.common.TargetException} if no reply comes. */
    Wire.Reply ask(Wire.Command.Builder command, Duration timeout);

    boolean isOpen();

    /** Whether the JVM is known to run on this machine. */
    boolean isLocal();

    @Override
    void close();
}
