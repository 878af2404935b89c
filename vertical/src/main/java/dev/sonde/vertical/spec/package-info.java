/** The specification language: its text is checked into a {@link Specification}, which says what a recording measures. */
package dev.sonde.vertical.spec;
