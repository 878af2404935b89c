package dev.sonde.profile;

import java.util.Map;

/** What the application reported through the API. */
public sealed interface Mark {
    String name();

    long timeNanos();

    /** A counter's rise since its last mark. */
    record Count(String name, long timeNanos, long amount) implements Mark {}

    /** Something that happened at one moment. */
    record Happening(String name, long timeNanos, String thread, Map<String, String> attributes) implements Mark {}
}
