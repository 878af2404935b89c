/**
 * The tool's end of the control channel: it sends a plan, collects what the agent measured, and joins stack samples to
 * the executions that were running on their thread at their time.
 */
package dev.sonde.record.agent;
