package dev.sonde.cli;

import dev.sonde.profile.Location;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.explain.GrowthCurve;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.value.Excerpt;
import dev.sonde.search.value.MutationLimits;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a search's {@code findings}; docs/growing.md describes the fields. */
record FindingJson(
        String method,
        Location location,
        @Nullable Location caller,
        List<String> through,
        @Nullable String leaf,
        @Nullable Location applicationLine,
        double share,
        double millis,
        RequestJson request,
        int bytes,
        String excerpt,
        Path file,
        List<SearchJson.StepJson> requests,
        int requestsBefore,
        List<SearchFinding.Parameter> parameters,
        @Nullable GrowthJson growth,
        boolean finished,
        @Nullable Path test) {
    record GrowthJson(
            String parameter,
            String measure,
            String text,
            double exponent,
            double error,
            boolean exponential,
            String by,
            List<GrowthCurve.Point> points) {}

    static FindingJson of(SearchFinding finding, Path file, @Nullable Path test) {
        Bottleneck.Site site = finding.cause().site();
        GrowthCurve curve = finding.curve();
        return new FindingJson(
                finding.cause().method().qualifiedName(),
                site.location(),
                site.path().size() > 1 ? site.path().get(site.path().size() - 2) : null,
                site.through(),
                site.leaf(),
                site.applicationLine(),
                finding.cause().share(),
                finding.cost(),
                RequestJson.of(finding.request()),
                MutationLimits.size(finding.request()),
                Excerpt.of(finding.request()),
                file,
                SearchJson.steps(finding.input()),
                finding.requestsBefore(),
                finding.parameters(),
                curve == null
                        ? null
                        : new GrowthJson(
                                curve.parameter(),
                                curve.measure(),
                                curve.words(),
                                curve.exponent(),
                                curve.error(),
                                curve.exponential(),
                                SearchJson.word(curve.by()),
                                curve.points()),
                finding.finished(),
                test);
    }
}
