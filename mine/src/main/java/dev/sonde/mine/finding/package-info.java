/**
 * Chooses a few patterns that cost much and do not repeat one another. Real code has millions of frequent patterns, and
 * nearly all are parts of others. So this package does not list them, but grows each attribute directly into the
 * pattern that best explains its cost.
 */
package dev.sonde.mine.finding;
