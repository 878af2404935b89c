/** The values in a request, as one tree that can be edited within the request's schema and written back. */
package dev.sonde.search.value;
