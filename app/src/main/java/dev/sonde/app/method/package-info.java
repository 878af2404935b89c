/** Puts a plain method behind a server, so that a search can grow its argument, and writes a JUnit test of each finding. */
package dev.sonde.app.method;
