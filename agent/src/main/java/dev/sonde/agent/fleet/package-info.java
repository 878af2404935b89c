/**
 * One instance of a fleet. It samples twice: {@link dev.sonde.wire.Slice} draws the classes that get probes, and {@link
 * dev.sonde.wire.Governor} the executions for which they are on. A <em>step</em> is a call of a probed method, and a
 * <em>group</em> is one use case in one cohort. Every draw is made before what it measures, and its probability is
 * reported, so that the collector can scale the counts up again.
 */
package dev.sonde.agent.fleet;
