/**
 * Makes a valid request of each operation in an OpenAPI description, with the schema that bounds how a search may
 * change it.
 */
package dev.sonde.http.format.openapi;
