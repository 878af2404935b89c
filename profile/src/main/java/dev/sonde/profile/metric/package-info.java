/** The catalogue of metrics, what a recording asks of the agent for them, and their readings on one clock. */
package dev.sonde.profile.metric;
