/** The words, text and Markdown of a diagnosis. */
package dev.sonde.report.diagnose;
