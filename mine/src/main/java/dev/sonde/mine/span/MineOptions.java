package dev.sonde.mine.span;

import dev.sonde.mine.match.SupportThreshold;

/**
 * What to look for.
 *
 * @param paths only straight sequences, as FlowGSP finds them
 */
public record MineOptions(SupportThreshold threshold, int maxEdges, boolean paths, int threads) {}
