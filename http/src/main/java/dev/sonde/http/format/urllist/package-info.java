/** Reads lists of URLs, the {@code .http} files of IDEs, and tables with a column of URLs. */
package dev.sonde.http.format.urllist;
