/** Explains each distinct bottleneck by experiment: the least input that shows it, what in it matters, and how it grows. */
package dev.sonde.search.explain;
