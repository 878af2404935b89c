package dev.sonde.http.format;

/** A part of a file that gave no request: its file and position, and the reason. */
public record Skipped(String where, String why) {}
