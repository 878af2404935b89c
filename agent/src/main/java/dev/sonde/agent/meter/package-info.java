/**
 * Reads the metrics of the hardware, the kernel, the JVM and the hooks at each tick of one clock. Each source offers
 * metrics by their names in the tool's catalogue, and one that cannot be read is reported with its cause.
 */
package dev.sonde.agent.meter;
