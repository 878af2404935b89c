/** Explanations, metrics, specifications and their cost, as text and as JSON. */
package dev.sonde.report.vertical;
