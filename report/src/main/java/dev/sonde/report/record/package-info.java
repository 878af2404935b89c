/** What was recorded, and what this machine could record, as text and as JSON. */
package dev.sonde.report.record;
