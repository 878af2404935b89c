package dev.sonde.cli;

import dev.sonde.app.fleet.FleetDiffOperation;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        description = "Compare two releases, cohorts or time ranges of a fleet. Exits with 1 on a regression.",
        footer = {
            "",
            "Examples:",
            "  sonde fleet diff --app shop --before 1.3 --after 1.4",
            "  sonde fleet diff --app shop --before-cohort stable --after-cohort beta",
            "  sonde fleet diff --app shop --before-until 1h --after-from 1h"
        })
final class FleetDiffCommand implements Callable<Integer> {

    @Mixin
    private ScopeFlags scope;

    @Option(
            names = "--before",
            paramLabel = "RELEASE",
            description = "The old release (default: the one before --after).")
    private @Nullable String before;

    @Option(
            names = "--after",
            paramLabel = "RELEASE",
            description = "The new release (default: the latest, unless cohorts or times tell the sides apart).")
    private @Nullable String after;

    @Option(names = "--before-cohort", paramLabel = "C", description = "--cohort for the old side alone.")
    private @Nullable String beforeCohort;

    @Option(names = "--after-cohort", paramLabel = "C", description = "--cohort for the new side alone.")
    private @Nullable String afterCohort;

    @Option(names = "--before-from", paramLabel = "TIME", description = "--from for the old side alone.")
    private @Nullable String beforeFrom;

    @Option(names = "--before-until", paramLabel = "TIME", description = "--until for the old side alone.")
    private @Nullable String beforeUntil;

    @Option(names = "--after-from", paramLabel = "TIME", description = "--from for the new side alone.")
    private @Nullable String afterFrom;

    @Option(names = "--after-until", paramLabel = "TIME", description = "--until for the new side alone.")
    private @Nullable String afterUntil;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "What to compare: cpu, or wall for waiting too (default: cpu).")
    private @Nullable String event;

    @Mixin
    private JudgingFlags judging;

    @Mixin
    private IncludeFlags include;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        FleetDiffOperation.Options options = new FleetDiffOperation.Options(
                scope.scope(),
                new FleetDiffOperation.Side(before, beforeCohort, beforeFrom, beforeUntil),
                new FleetDiffOperation.Side(after, afterCohort, afterFrom, afterUntil),
                judging.options(event, include.packages(), output));
        return judging.print(FleetDiffOperation.run(options, output), output);
    }
}
