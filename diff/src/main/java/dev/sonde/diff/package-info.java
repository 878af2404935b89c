/**
 * Judges what changed between two sets of runs. {@link dev.sonde.diff.ComparedRunReader} turns a profile into a
 * {@link dev.sonde.diff.ComparedRun}; {@link dev.sonde.diff.Diff} compares runs from any source. Within a use case, a
 * set of stacks is measured against the stacks that did not change, which cancels the machine's speed, the sampling
 * rate and the length of the run. Only that unchanged rest is measured against the count of operations.
 */
package dev.sonde.diff;
