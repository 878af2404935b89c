/** Writes a result as the one JSON object that scripts read. */
package dev.sonde.report.json;
