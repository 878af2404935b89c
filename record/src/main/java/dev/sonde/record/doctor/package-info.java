/** Finds out what this machine lets Sonde do, by trying it where that is possible. It changes no setting. */
package dev.sonde.record.doctor;
