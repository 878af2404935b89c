/** Builds the code table that turns a keyed fleet's hashes back into methods, files and lines. */
package dev.sonde.fleet.symbols;
