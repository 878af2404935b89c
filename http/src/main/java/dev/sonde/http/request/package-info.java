/**
 * Requests as immutable values: their parts, their placeholders, what an API description allows in them, and whether
 * they may change data. Nothing here reads a file or touches the network.
 */
package dev.sonde.http.request;
