/** Finds the phenomena in a metric, and ranks likely causes for each across the layers. */
package dev.sonde.vertical.explain;
