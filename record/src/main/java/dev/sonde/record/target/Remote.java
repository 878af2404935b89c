package dev.sonde.record.target;

import dev.sonde.record.agent.Endpoint;

/** A JVM whose agent has opened a control port, as in a container. Nothing is known of its process. */
public record Remote(Endpoint endpoint) implements Target {
    @Override
    public long pid() {
        return 0;
    }

    @Override
    public String name() {
        return "the JVM at " + endpoint;
    }

    @Override
    public boolean isAlive() {
        return true;
    }

    @Override
    public String describeEnd() {
        return "The JVM at " + endpoint + " may have ended. Its own log may say why.";
    }

    @Override
    public void close() {}
}
