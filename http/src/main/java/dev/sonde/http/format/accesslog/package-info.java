/** Streams access logs of any length, and keeps the extreme requests of each route and a few ordinary ones. */
package dev.sonde.http.format.accesslog;
