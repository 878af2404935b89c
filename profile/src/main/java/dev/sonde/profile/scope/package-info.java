/**
 * What {@link dev.sonde.profile.CodeScope} is made from and what follows from it: where the application comes from, the
 * threads of the JVM itself, and the cost that a method owns once blame has moved up.
 */
package dev.sonde.profile.scope;
