/**
 * A few patterns that cost much and do not repeat one another. The frequent patterns of real code are millions, and
 * nearly all are parts of others, so this climbs from each attribute straight to the pattern that explains its cost.
 */
package dev.sonde.mine.finding;
