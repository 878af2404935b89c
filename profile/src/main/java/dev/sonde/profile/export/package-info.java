/** Writes a profile in the formats of other tools. */
package dev.sonde.profile.export;
