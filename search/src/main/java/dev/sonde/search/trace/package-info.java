/**
 * One trace for each request: what it called, and where its time and memory went. On a server that the agent
 * recognises, a trace is one execution of a use case; on any other it is a window of time, less the idle background.
 */
package dev.sonde.search.trace;
