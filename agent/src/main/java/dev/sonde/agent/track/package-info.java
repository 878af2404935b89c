/**
 * The use-case mechanism. A {@code RunningExecution} is one run of a use case, and each thread that works for it does
 * so in an {@code ExecutionSegment}. Each stretch in which a segment occupies a platform thread is a <em>span</em>, by
 * which samples are later joined to executions. A <em>lane</em> is the state of one platform thread, and a
 * <em>page</em> is the array of counters for one woven class. This code runs on the host's threads, also while a
 * virtual thread is between carriers, so it takes no locks.
 */
package dev.sonde.agent.track;
