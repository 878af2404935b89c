package dev.sonde.mine.match;

/** The three measures of how frequent a pattern is. The first two are shares of all weight and all frequency. */
public record Support(double weight, double frequency, int graphs) {}
