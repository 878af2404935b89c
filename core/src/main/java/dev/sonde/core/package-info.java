/**
 * What every analysis stands on. This package holds the two failures that users see; its subpackages hold the profile
 * model, file formats, statistics, and the means to start or attach to a JVM.
 */
package dev.sonde.core;
