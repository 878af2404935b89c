/** The strategies that choose which inputs to try: GA-Prof's genetic algorithm, and random search as its baseline. */
package dev.sonde.search.evolve;
