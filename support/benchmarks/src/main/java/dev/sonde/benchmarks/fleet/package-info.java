/** How well slices rebuild the whole, what comparisons of releases find, and what a collector bears. */
package dev.sonde.benchmarks.fleet;
