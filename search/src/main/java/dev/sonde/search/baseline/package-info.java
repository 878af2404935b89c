/** Budgets on counted work, which a noisy machine does not move. */
package dev.sonde.search.baseline;
