/** How often {@code sonde diff} raises a false alarm, and how often it finds a small regression, in real recordings. */
package dev.sonde.benchmarks.diff;
