package dev.sonde.benchmarks.search;

import dev.sonde.profile.Method;
import java.util.List;

/** The methods that one seed delays, each by the same time. */
record Delays(List<Method> methods, double millis) {
    static final Delays NONE = new Delays(List.of(), 0);
}
