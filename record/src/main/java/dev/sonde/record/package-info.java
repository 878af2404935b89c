/**
 * Records a JVM. {@link dev.sonde.record.Recorder} collects the agent's batches, and the converters turn them into the
 * profile model for a {@code .sonde} file. A file that an agent wrote by itself is read through the same recorder.
 */
package dev.sonde.record;
