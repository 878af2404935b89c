/**
 * Rebuilds the whole from the stored slices: the profile, the model of use, and comparisons. Sums are made by the
 * engine. Instances are the replicates, dealt into a bounded number of piles when there are many. The public records are
 * the JSON of the collector's routes, so their fields are only ever added to.
 */
package dev.sonde.fleet.query;
