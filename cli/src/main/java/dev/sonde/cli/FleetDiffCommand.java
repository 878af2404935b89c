package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.DiffReport;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.Printable;
import java.util.List;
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
    private CollectorOptions collector;

    @Mixin
    private ScopeOptions scope;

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
    private JudgingOptions judging;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        DiffOptions options = judging.options(event, include.packages(), output);
        ScopeOptions.Query query = scope.query()
                .with("before", before)
                .with("after", after)
                .with("beforeCohort", beforeCohort)
                .with("afterCohort", afterCohort)
                .withTime("beforeFrom", beforeFrom)
                .withTime("beforeUntil", beforeUntil)
                .withTime("afterFrom", afterFrom)
                .withTime("afterUntil", afterUntil)
                .with("event", event)
                .with("fdr", options.falseDiscoveryRate())
                .with("minEffect", options.minEffect())
                .with("detect", options.detect());
        options.include().forEach(name -> query.with("include", name));
        DiffReport report = collector.client(output).get("/api/diff", query.pairs, DiffReport.class);
        output.step(Printable.line("Before: " + side(report.before(), report.instancesBefore()) + ". After: "
                + side(report.after(), report.instancesAfter()) + "."));
        report.warnings().forEach(warning -> output.warn(Printable.line(warning)));
        for (DiffReport.Change change : requireNonNullElse(report.unconfirmed(), List.<DiffReport.Change>of())) {
            output.warn(Printable.line(
                    "Not put down to the code: " + DiffWords.signed(change.change()) + " in " + change.method() + "."));
        }
        return judging.print(
                report,
                options,
                first -> first.useCase().isEmpty()
                        ? collector.command("top", "--app", scope.app)
                        : collector.command("top", "--app", scope.app, "--use-case", first.useCase()),
                output);
    }

    private static String side(List<String> description, @Nullable Long instances) {
        return String.join(", ", description) + ", on " + Amounts.plural(requireNonNullElse(instances, 0L), "instance");
    }
}
