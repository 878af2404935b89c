/** The measurements that Sonde publishes, one package each, and the list that {@code ./benchmark} picks from. */
package dev.sonde.benchmarks;
