/** Runs the stack sampler and Flight Recorder, and hands on what they write as whole JFR chunks, unparsed. */
package dev.sonde.agent.sample;
