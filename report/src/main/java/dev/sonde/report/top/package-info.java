/** What {@code top} found in one profile, as text and as JSON. */
package dev.sonde.report.top;
