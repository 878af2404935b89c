/**
 * What every module needs: the two failures that users see, the settings that messages name, and how people write
 * durations, names and commands.
 */
package dev.sonde.common;
