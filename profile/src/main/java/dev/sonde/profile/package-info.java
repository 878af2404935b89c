/**
 * The profile model that all readers produce and all analyses use. A reader streams samples, counts and metrics into a
 * {@link dev.sonde.profile.ProfileSink}, and returns a {@link dev.sonde.profile.ProfileInfo} at the end. Methods have
 * names that stay the same from run to run.
 */
package dev.sonde.profile;
