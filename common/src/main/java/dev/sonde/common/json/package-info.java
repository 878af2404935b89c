/** The set-up of Jackson that all modules share. */
package dev.sonde.common.json;
