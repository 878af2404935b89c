/** Narrows a profile by event, use case, thread, time and package while it is being read. */
package dev.sonde.profile.filter;
