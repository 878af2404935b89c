/**
 * Reads the files that users name, gzipped or not, and writes outputs without destroying what was there. Failures
 * become sentences for the user.
 */
package dev.sonde.common.io;
