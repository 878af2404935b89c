/**
 * The syntax of the texts in a request: URLs, escapes, placeholders and JSON paths. It depends on no other package
 * here.
 */
package dev.sonde.http.text;
