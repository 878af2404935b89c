/**
 * Each of Sonde's operations as {@code run(options, progress)}, which returns its result. A command, a test or another
 * operation may call it. Nothing here prints or parses flags.
 */
package dev.sonde.app;
