package dev.sonde.agent.control;

import java.util.logging.Level;

/**
 * What the agent's libraries get in place of the JDK's logger; the build renames the references. The real one would
 * settle the host's logging before its {@code main} could configure it. It has the methods that they call.
 */
public final class QuietLogger {
    private QuietLogger() {}

    public static QuietLogger getLogger(String name) {
        return new QuietLogger();
    }

    public boolean isLoggable(Level level) {
        return false;
    }

    public void warning(String message) {}

    public void log(Level level, String message) {}

    public void log(Level level, String message, Object parameter) {}

    public void log(Level level, String message, Object[] parameters) {}

    public void log(Level level, String message, Throwable thrown) {}

    public void logp(Level level, String type, String method, String message) {}

    public void logp(Level level, String type, String method, String message, Throwable thrown) {}
}
