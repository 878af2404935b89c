/**
 * Makes slow inputs that nobody wrote down. Small inputs are mutated and kept for each new maximum of counted work in
 * some method, as in PerfFuzz; those whose work grows fastest are then enlarged until the clock shows it.
 */
package dev.sonde.search.grow;
