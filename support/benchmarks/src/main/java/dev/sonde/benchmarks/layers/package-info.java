/** The benchmarks of vertical profiling: causes found, the slides' phenomena, counters' truth, cost, and speed. */
package dev.sonde.benchmarks.layers;
