package dev.sonde.wire.meter;

/** A thread as the JVM knows it. */
public interface KnownThread {
    long id();

    String name();

    /** Negative unless its clock was read in the tick that ends at that time. */
    long cpuNanosAt(long tickNanos);
}
