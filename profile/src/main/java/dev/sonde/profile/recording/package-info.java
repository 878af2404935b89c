/**
 * Sonde's own {@code .sonde} format. A file is a row of checked blocks, each
 * written whole, so that all but the last survive whatever happens to the writer.
 */
package dev.sonde.profile.recording;
