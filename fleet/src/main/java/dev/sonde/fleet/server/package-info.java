/** The collector as a service: its routes, who may use them, and the work that it does unasked. Also its client. */
package dev.sonde.fleet.server;
