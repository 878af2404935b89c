/** Words a search's result as an answer, and renders it for a terminal. */
package dev.sonde.report.search;
