/** Records a JVM: collects its agent's batches, converts them to the profile model, and writes them to a file. */
package dev.sonde.record;
