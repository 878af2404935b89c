package dev.sonde.fleet.server;

import java.util.List;
import dev.sonde.fleet.query.Release;

/** What a collector holds, and what it has found unasked. */
public record Overview(List<Release> releases, List<Watch.Verdict> comparisons) {}
