/**
 * Takes the secrets out of whole requests. In their place go placeholders for a saved file, stars for display, or made-
 * up values for a generated test.
 */
package dev.sonde.http.redact;
