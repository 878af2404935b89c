/** Builds execution flow graphs from a profile's samples and counts, and from class files. */
package dev.sonde.mine.code;
