/**
 * Slow inputs as files, and running them again. A {@link dev.sonde.http.replay.SavedInput} is a HAR file without
 * secrets; a replay sends it, times it, and judges it against a budget and the saved statuses.
 */
package dev.sonde.http.replay;
