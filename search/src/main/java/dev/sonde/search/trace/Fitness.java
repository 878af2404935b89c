package dev.sonde.search.trace;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sonde.profile.Event;

/** The cost that a search maximises. */
@EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
public enum Fitness {
    TIME("ms", Event.WALL, 2),
    CPU("ms", Event.CPU, 2),
    ALLOC("bytes", Event.ALLOC, 256 << 10),
    WORK("branches", Event.WALL, 1000);

    private final String unit;

    @SuppressWarnings("ImmutableEnumChecker") // A record of two strings.
    private final Event event;

    private final double resolution;

    Fitness(String unit, Event event, double resolution) {
        this.unit = unit;
        this.event = event;
        this.resolution = resolution;
    }

    public String unit() {
        return unit;
    }

    /** The samples that show where this cost arises. */
    public Event event() {
        return event;
    }

    /** The least difference between two requests that can be traced to a method. */
    public double resolution() {
        return resolution;
    }

    public double of(double elapsedMillis, RequestTrace trace) {
        return switch (this) {
            case TIME -> elapsedMillis;
            case CPU -> trace.cpuMillis();
            case ALLOC -> trace.allocatedBytes();
            case WORK -> (double) trace.counts().work();
        };
    }
}
