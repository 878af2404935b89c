/** The operations that run a collector, ask one, or send it something. */
package dev.sonde.app.fleet;
