/** Small real programs, each with one fault that can be switched on. They are the targets of the benchmarks of {@code explain}. */
package dev.sonde.benchmarks.programs;
