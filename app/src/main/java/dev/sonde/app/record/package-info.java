/** The operations that start or attach to a JVM and record it, and the check that they can. */
package dev.sonde.app.record;
