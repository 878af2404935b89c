package dev.sonde.profile;

/** The exact calls of one method in a stretch of the profile's time, within one use case or (if empty) outside all. */
public record Calls(Method method, String useCase, long startNanos, long endNanos, long count) {}
