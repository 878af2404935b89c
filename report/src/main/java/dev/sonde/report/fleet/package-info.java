/** A collector's answers as text. */
package dev.sonde.report.fleet;
