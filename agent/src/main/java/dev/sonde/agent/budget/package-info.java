/** Holds what the agent keeps on the host's heap to a small share of that heap. */
package dev.sonde.agent.budget;
