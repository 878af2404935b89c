/**
 * Requests as values, and the files that they come from. {@link dev.sonde.http.request.RequestFiles} tells a file's
 * format from its content and hands it to one reader per format. Readers of other tools' files put each
 * request together in a {@code Draft}, and collect requests, skipped parts and notes in {@code Findings}.
 * Nothing here touches the network.
 */
package dev.sonde.http.request;
