/** Tells the format of a profile from its content, and reads the formats of other tools into the profile model. */
package dev.sonde.profile.format;
