/**
 * One instance of a fleet. It samples twice: {@link dev.sonde.wire.Slice} draws the classes that get probes, and
 * {@link dev.sonde.wire.Governor} the executions for which they are on. Every draw is made before what it
 * measures, and its probability is reported, so that the collector can undo both.
 */
package dev.sonde.agent.fleet;
