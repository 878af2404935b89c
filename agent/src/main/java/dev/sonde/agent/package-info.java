/**
 * The agent's entry point, and the only class of it on the host's class path. The rest is loaded privately: it
 * measures, analyses nothing, and never throws into, blocks or keeps alive the host.
 */
package dev.sonde.agent;
