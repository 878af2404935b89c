/** Searches a server or a method, and writes the folder of results. */
package dev.sonde.app.search;
