/**
 * Estimates the whole fleet's profile, model of use and comparisons from the slices that instances measured. The query
 * engine makes the sums. Intervals come from the variation between <em>replicates</em>: each instance is one, and many
 * instances are grouped into a bounded number. The public records are the JSON of the collector's routes, so fields may
 * be added to them but never changed.
 */
package dev.sonde.fleet.query;
