package dev.sonde.profile;

import java.util.Map;

/**
 * How one JVM's metrics are measured. It comes before that JVM's readings.
 *
 * @param specification its text, or empty
 * @param unavailable the cause, by metric, Flight Recorder event or {@link Occurrences#SWITCH}
 */
public record Setup(int jvm, long tickNanos, String specification, Map<String, String> unavailable) {}
