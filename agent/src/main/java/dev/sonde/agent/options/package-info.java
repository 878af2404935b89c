/** The text that follows the agent's jar on the command line. */
package dev.sonde.agent.options;
