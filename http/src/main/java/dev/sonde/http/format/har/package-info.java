/** Reads HTTP Archives (HAR), as browsers and proxies record them and as Sonde saves them. */
package dev.sonde.http.format.har;
