/** Reads the HTTP samplers of JMeter plans, and turns their extractors into rules for placeholders. */
package dev.sonde.http.format.jmeter;
