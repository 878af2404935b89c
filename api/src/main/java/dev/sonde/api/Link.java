package dev.sonde.api;

import org.jspecify.annotations.Nullable;

/** Empty methods into which the agent weaves its hooks. Agents of every release know them by name and descriptor. */
@SuppressWarnings("unused") // The hooks read the parameters.
final class Link {
    private Link() {}

    static @Nullable Object begin(String name) {
        return null;
    }

    static void end(Object token) {}

    static void count(String name, Long amount) {}

    static void event(String name, Object attributes) {}

    static void tag(String name, String value) {}
}
