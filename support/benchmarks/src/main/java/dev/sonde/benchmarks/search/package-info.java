/**
 * GA-Prof's three experiments, as docs/experiments.md describes them. The search runs in this process against real
 * servers. Delays come from this package's own agent, so Sonde learns of them only by measuring.
 */
package dev.sonde.benchmarks.search;
