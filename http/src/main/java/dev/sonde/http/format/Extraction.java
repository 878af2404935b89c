package dev.sonde.http.format;

import dev.sonde.http.request.Request;

/**
 * A file's own rule for a placeholder, as {@code --extract} would give it.
 *
 * @param extractor {@code KIND:EXPRESSION}
 * @param source the request whose answer holds the value
 * @param sharesRoute whether the file has other requests on that route, whose answers may hold other kinds of id
 */
public record Extraction(String name, String extractor, Request source, boolean sharesRoute) {}
