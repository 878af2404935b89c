/**
 * The programs and inputs that the demos run on. A demo fetches a published program, writes files as a user would, and
 * returns the arguments of an ordinary command. No analysis depends on this package, so none can know a demo's answer.
 */
package dev.sonde.examples;
