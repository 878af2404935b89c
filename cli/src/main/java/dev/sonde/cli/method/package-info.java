/** Puts a plain method behind a server, so that a search can grow its argument. */
package dev.sonde.cli.method;
