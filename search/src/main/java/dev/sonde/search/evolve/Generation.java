package dev.sonde.search.evolve;

/**
 * The fitness of one generation.
 *
 * @param individuals how many had a fitness, which is fewer than the population if the budget ended among them
 */
public record Generation(double best, double mean, int individuals) {}
