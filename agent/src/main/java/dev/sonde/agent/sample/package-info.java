/** Runs the stack sampler, and hands on what it writes as whole JFR chunks, unparsed. */
package dev.sonde.agent.sample;
