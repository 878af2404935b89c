package dev.sonde.diff;

import java.util.BitSet;
import java.util.List;

/**
 * A set of paths that changed, and the method that takes the blame.
 *
 * @param self whether the method's own cost changed
 * @param through the causes beneath it that were merged into it
 */
record ChangedPaths(int method, boolean self, BitSet paths, List<Integer> through) {}
