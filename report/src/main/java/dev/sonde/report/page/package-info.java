/**
 * Pages. {@code Page} puts the front end and a list of documents into one HTML file. Each {@code ...Document} class
 * makes the data of one view in {@code src/main/js/views}, and takes its headline from the answer that the terminal prints.
 */
package dev.sonde.report.page;
