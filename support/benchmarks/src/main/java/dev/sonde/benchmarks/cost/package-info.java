/** What each mode of the agent costs its host, beside other profilers. */
package dev.sonde.benchmarks.cost;
