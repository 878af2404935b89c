/** Mined patterns as text and as JSON. */
package dev.sonde.report.mine;
