/** Runs {@code diagnose} on programs with one planted problem each, and on their mended twins. */
package dev.sonde.benchmarks.problems;
