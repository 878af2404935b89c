/** Words the result of an analysis as an {@link dev.sonde.report.Answer}, and renders it as text, JSON, Markdown or a page. */
package dev.sonde.report;
