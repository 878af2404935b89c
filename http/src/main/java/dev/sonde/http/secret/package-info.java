/**
 * Finds secrets in text, by their names, by their shape, or because they are known, and replaces them. It knows nothing
 * of requests, so that a request can use it to print itself.
 */
package dev.sonde.http.secret;
