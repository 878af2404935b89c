/** Opens the files that users name, gzipped or not, and turns the ways in which that fails into sentences. */
package dev.sonde.common.io;
