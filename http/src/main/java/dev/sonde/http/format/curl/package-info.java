/** Reads curl commands, written for bash or for Windows' cmd. Nothing is run. */
package dev.sonde.http.format.curl;
