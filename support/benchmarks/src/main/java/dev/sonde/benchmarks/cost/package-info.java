/**
 * What each mode of the agent costs its host, beside other profilers. A {@code Part} runs rounds of fresh JVMs, each JVM
 * being a {@code Side} in some {@code Mode}; the {@code Results} folder keeps what they cost, and the tables read it.
 */
package dev.sonde.benchmarks.cost;
