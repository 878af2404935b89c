package dev.sonde.profile.metric;

import java.util.List;

/**
 * One entry of the catalogue.
 *
 * @param origin one of the constants, a Flight Recorder event, or for a ratio {@code A / B}
 * @param set {@code always}, {@code default} or {@code extra}
 * @param parts what it is also kept by, such as {@code thread}; or empty
 */
public record Metric(String name, Kind kind, String unit, String origin, String set, String parts, String description) {
    public static final String LATENCY = "application.latency";
    public static final String THROUGHPUT = "application.throughput";
    public static final String ARRIVALS = "application.arrivals";
    public static final String TIME = "application.time";

    /** Read by the agent from counters that the JVM and the kernel keep anyway. */
    public static final String READ = "agent";

    /** Taken by code that is woven into the JDK or a driver. */
    public static final String HOOK = "hook";

    public static final String PERF = "perf";
    public static final String SAMPLES = "samples";

    /** Computed by a specification, and so outside the catalogue. */
    public static final String SPECIFIED = "specification";

    /** How readings combine over time. */
    public enum Kind {
        /** Amounts, which add up, and are shown per second. */
        RATE,
        LEVEL,
        RATIO
    }

    public String layer() {
        return origin.equals(SPECIFIED) ? "application" : name.substring(0, Math.max(0, name.indexOf('.')));
    }

    public boolean byThread() {
        return parts.equals("thread");
    }

    public boolean fromFlightRecorder() {
        return origin.startsWith("jdk.");
    }

    /** A ratio's numerator and denominator; for any other, nothing. */
    public List<String> operands() {
        return kind == Kind.RATIO ? List.of(origin.split(" / ", -1)) : List.of();
    }

    /** The unit of its values in a {@link Timeline}. */
    public String shownUnit() {
        return kind == Kind.RATE ? unit + "/s" : unit;
    }
}
