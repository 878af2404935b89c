/** Reads Postman collections and environments. Their scripts are not run. */
package dev.sonde.http.format.postman;
