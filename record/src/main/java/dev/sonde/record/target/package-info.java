/**
 * Gets hold of the JVM to measure. {@link dev.sonde.record.target.Launch} starts a command and finds the JVM that owns a
 * port; {@link dev.sonde.record.target.Attach} joins a running one. Both give a {@link dev.sonde.record.target.Target},
 * which says where the agent listens. Only processes that Sonde started are ever ended.
 */
package dev.sonde.record.target;
