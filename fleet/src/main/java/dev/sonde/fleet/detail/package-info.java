/** The level of detail that the collector asks of each instance: what somebody has set, and what the fleet's size allows. */
package dev.sonde.fleet.detail;
