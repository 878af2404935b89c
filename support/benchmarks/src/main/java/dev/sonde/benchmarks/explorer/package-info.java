/** How quickly the explorer opens and zooms a large profile, and how large its report is. */
package dev.sonde.benchmarks.explorer;
