/** Evaluates a specification on the recording that was made with it: its events, intervals, metrics and assertions. */
package dev.sonde.vertical.trace;
