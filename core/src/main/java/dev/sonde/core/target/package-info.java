/**
 * Gets hold of the JVM to measure. {@link dev.sonde.core.target.Launch} starts a command and finds the JVM that owns a
 * port; {@link dev.sonde.core.target.Attach} joins a running one. Both give a {@link dev.sonde.core.target.Target},
 * which says where the agent listens. Only processes that Sonde started are ever ended.
 */
package dev.sonde.core.target;
