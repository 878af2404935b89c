package dev.sonde.fleet.server;

import dev.sonde.fleet.query.Release;
import java.util.List;
import java.util.Objects;

/**
 * What a collector holds, and what it has found unasked.
 *
 * @param warnings what is set aside or wrong with the disk
 */
public record Overview(List<Release> releases, List<ReleaseWatcher.Verdict> comparisons, List<String> warnings) {
    public Overview {
        warnings = Objects.requireNonNullElse(warnings, List.of());
    }
}
