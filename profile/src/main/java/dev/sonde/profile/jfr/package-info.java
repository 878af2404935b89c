/**
 * Reads Flight Recorder data, whether the JDK or async-profiler wrote it, into the profile model. A chunk describes its
 * own types, so fields are found by name, and every count is checked against the bytes that are left. The JDK's reader
 * mixes up the constants of joined recordings, and jfr-converter's trusts its input and drops sampling periods.
 */
package dev.sonde.profile.jfr;
