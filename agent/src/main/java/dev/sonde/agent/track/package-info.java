/**
 * The use-case mechanism. An {@code Execution} is one run of a use case; each thread that works for it does so in a
 * {@code Segment}; each stretch in which a segment occupies a platform thread is a span, by which the tool later joins
 * samples to executions. This code runs on the host's threads, also while a virtual thread is between carriers, so it
 * takes no locks.
 */
package dev.sonde.agent.track;
