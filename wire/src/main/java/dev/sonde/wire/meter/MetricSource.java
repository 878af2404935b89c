package dev.sonde.wire.meter;

import java.io.IOException;
import java.util.List;

/** Some metrics that are read together. */
public interface MetricSource {
    List<String> metrics();

    /** If the first reading throws, the message is the cause of what it has not yet given. */
    void read(PendingReadings out) throws IOException;

    default void close() {}
}
