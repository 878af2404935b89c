/** What stands between a request's body and the store: limits, checks, and the conversion of other agents' formats. */
package dev.sonde.fleet.ingest;
