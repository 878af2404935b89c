/** Adds a profile up by method and by use case, in memory that grows with the methods and not with the samples. */
package dev.sonde.profile.summary;
