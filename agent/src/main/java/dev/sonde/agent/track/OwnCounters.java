package dev.sonde.agent.track;

import java.util.function.LongSupplier;

/** Lets a probe read the counters of the platform thread that it runs on. */
public interface OwnCounters {
    /** A reader for the calling thread, which gives -1 while the counter cannot be read. */
    LongSupplier open(String metric);
}
