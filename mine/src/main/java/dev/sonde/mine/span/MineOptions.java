package dev.sonde.mine.span;

import dev.sonde.mine.match.Threshold;

/**
 * What to look for.
 *
 * @param paths only straight sequences, as FlowGSP finds them
 */
public record MineOptions(Threshold threshold, int maxEdges, boolean paths, int threads) {}
