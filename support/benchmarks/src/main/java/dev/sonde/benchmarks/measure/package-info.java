/** What benchmarks share: running whole processes, alternating the sides of a comparison, and intervals for ratios. */
package dev.sonde.benchmarks.measure;
