package dev.sonde.fleet.server;

import dev.sonde.fleet.query.Release;
import java.util.List;

/** What a collector holds, and what it has found unasked. */
public record Overview(List<Release> releases, List<Watch.Verdict> comparisons) {}
