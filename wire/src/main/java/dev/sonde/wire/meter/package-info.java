/**
 * Reads metrics at each tick of a clock, and has the sources that need nothing but Linux's files. A tool that can see its
 * host's files runs those sources itself; otherwise the agent does.
 */
package dev.sonde.wire.meter;
