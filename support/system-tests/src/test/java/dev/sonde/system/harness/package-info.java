/**
 * Starts the packaged tool and the programs that it measures, as real processes on loopback. Every wait is bounded, and
 * closing a process ends its children too.
 */
package dev.sonde.system.harness;
