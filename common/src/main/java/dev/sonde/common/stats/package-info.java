/** The statistics that all analyses share. */
package dev.sonde.common.stats;
