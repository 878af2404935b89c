/**
 * The agent's life: it installs nothing and only listens on a private socket until a tool sends a plan, measures while
 * that tool stays connected, and then removes every probe.
 */
package dev.sonde.agent.control;
