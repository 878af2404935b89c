/** The one profile model between all readers and all analyses: samples, their stacks, and stable method names. */
package dev.sonde.profile;
