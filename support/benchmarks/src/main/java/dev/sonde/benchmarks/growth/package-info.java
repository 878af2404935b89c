/** Whether a search grows known performance bugs out of short, ordinary requests. */
package dev.sonde.benchmarks.growth;
