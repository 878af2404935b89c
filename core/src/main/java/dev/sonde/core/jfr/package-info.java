/** Reads Flight Recorder data, whether the JDK or async-profiler wrote it, into the profile model. */
package dev.sonde.core.jfr;
