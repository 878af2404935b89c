package dev.sonde.cli;

import dev.sonde.app.fleet.FleetScope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin that names a collector, and chooses a part of its data. */
final class ScopeFlags {
    @Mixin
    private CollectorFlags collector;

    @Option(names = "--app", required = true, paramLabel = "NAME", description = "The application.")
    private String app = "";

    @Option(names = "--release", paramLabel = "R", description = "Only this release.")
    private @Nullable String release;

    @Option(names = "--cohort", paramLabel = "C", description = "Only this cohort.")
    private @Nullable String cohort;

    @Option(names = "--use-case", paramLabel = "NAME", description = "Only this use case.")
    private @Nullable String useCase;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description =
                    "Only uploads that began then or later: 2026-03-01, '2026-03-01 14:30', or 2h for that long ago.")
    private @Nullable String from;

    @Option(names = "--until", paramLabel = "TIME", description = "Only uploads that began before then.")
    private @Nullable String until;

    FleetScope scope() {
        return new FleetScope(collector.address(), app, release, cohort, useCase, from, until);
    }
}
