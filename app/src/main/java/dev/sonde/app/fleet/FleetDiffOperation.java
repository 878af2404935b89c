package dev.sonde.app.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.Progress;
import dev.sonde.common.Amounts;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.report.Answer;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.text.Printable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has a collector compare two releases, cohorts or ranges of time. */
public final class FleetDiffOperation {

    /** What to compare. Each side narrows the scope further. */
    public record Options(FleetScope scope, Side before, Side after, DiffOptions judging) {}

    /** One side. With no field on either, the collector compares the latest release with the one before. */
    public record Side(
            @Nullable String release,
            @Nullable String cohort,
            @Nullable String from,
            @Nullable String until) {
        public static Side ofRelease(String release) {
            return new Side(release, null, null, null);
        }

        private void addTo(FleetScope.Query query, String side) {
            query.with(side, release)
                    .with(side + "Cohort", cohort)
                    .withTime(side + "From", from)
                    .withTime(side + "Until", until);
        }
    }

    private FleetDiffOperation() {}

    public static Answer<Comparison> run(Options options, Progress progress) {
        FleetScope scope = options.scope;
        DiffOptions judging = options.judging;
        FleetScope.Query query = scope.query();
        options.before.addTo(query, "before");
        options.after.addTo(query, "after");
        query.with("event", judging.event())
                .with("fdr", judging.falseDiscoveryRate())
                .with("minEffect", judging.minEffect())
                .with("detect", judging.detect());
        judging.include().forEach(name -> query.with("include", name));
        Comparison comparison = scope.collector().client(progress).get("/api/diff", query.pairs, Comparison.class);
        Comparison.Sides sides = comparison.sides();
        progress.step(Printable.line("Before: " + side(sides.before(), sides.instancesBefore()) + ". After: "
                + side(sides.after(), sides.instancesAfter()) + "."));
        sides.warnings().forEach(progress::warn);
        for (DiffFinding finding : requireNonNullElse(sides.unconfirmed(), List.<DiffFinding>of())) {
            progress.warn("Not put down to the code: " + Amounts.signedPercent(finding.change()) + " in "
                    + finding.method() + ".");
        }
        return new DiffWords(comparison)
                .answer(finding -> finding.useCase().isEmpty()
                        ? scope.collector().command("top", "--app", scope.app())
                        : scope.collector().command("top", "--app", scope.app(), "--use-case", finding.useCase()));
    }

    private static String side(List<String> description, @Nullable Long instances) {
        return String.join(", ", description) + ", on " + Amounts.plural(requireNonNullElse(instances, 0L), "instance");
    }
}
