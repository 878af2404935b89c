/**
 * Contrast mining: splits traces into slow and fast, runs ICA on each side's traces-by-methods matrix, and ranks the
 * methods whose cost differs significantly between the sides.
 */
package dev.sonde.search.contrast;
