package dev.sonde.agent.meter;

import java.io.IOException;
import java.util.List;

/** Some metrics that are read together. */
interface Source {
    List<String> metrics();

    /** If the first reading throws, the message is the cause of what it has not yet given. */
    void read(Readings out) throws IOException;

    default void close() {}
}
