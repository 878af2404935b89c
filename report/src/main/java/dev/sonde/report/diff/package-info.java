/** A comparison as text and as Markdown, in words that the page shares. */
package dev.sonde.report.diff;
