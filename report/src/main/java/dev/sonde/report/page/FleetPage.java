package dev.sonde.report.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.query.Coverage;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.QueryFailure;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.query.Usage;
import dev.sonde.fleet.server.Overview;
import dev.sonde.fleet.server.Pages;
import dev.sonde.fleet.server.QueryParameters;
import dev.sonde.fleet.server.ReleaseWatcher;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.fleet.FleetCoverageText;
import dev.sonde.report.fleet.FleetListText;
import dev.sonde.report.fleet.FleetPathsText;
import dev.sonde.report.fleet.FleetTopText;
import dev.sonde.report.text.LikelyProblem;
import java.io.IOException;
import java.util.List;

/** A collector's pages, which {@code views/fleet.js} shows. Each holds the answer to one question. */
public final class FleetPage implements Pages {
    /** A result, with the headline that the terminal prints for it. */
    private record Headed(String headline, @JsonUnwrapped Object result) {}

    private record WithProblems(
            String headline,
            List<LikelyProblem> problems,
            @JsonUnwrapped Top top) {}

    /** @param outcomes a sentence or two for each of the overview's comparisons */
    private record Listed(String headline, @JsonUnwrapped Overview overview, List<String> outcomes) {}

    @Override
    public byte[] of(QueryParameters question, Fleet fleet, Overview overview, DetailLevels levels) throws IOException {
        String app = requireNonNullElse(question.text("app"), "");
        String view = app.isEmpty() ? "releases" : requireNonNullElse(question.text("view"), "use-cases");
        ObjectNode document =
                Documents.JSON.createObjectNode().put("view", view).putPOJO("overview", overview);
        try {
            document.putPOJO(
                    "answer",
                    switch (view) {
                        case "releases" ->
                            new Listed(
                                    FleetListText.headline(overview),
                                    overview,
                                    overview.comparisons().stream()
                                            .map(FleetPage::outcome)
                                            .toList());
                        case "use-cases" -> {
                            Top top = fleet.top(question.scope(), question.text("event"), Top.Order.CALLS, 100);
                            yield new WithProblems(FleetTopText.headline(top), FleetTopText.problems(top), top);
                        }
                        case "profile" -> {
                            ProfileDocument profile = new ProfileDocument();
                            yield profile.finish(app, fleet.play(question.scope(), profile), new Sources(List.of()))
                                    .content();
                        }
                        case "paths" -> {
                            document.putPOJO(
                                    "useCases", fleet.useCases(question.scope().inUseCase(null), null));
                            Usage usage = fleet.usage(question.scope());
                            yield new Headed(FleetPathsText.headline(usage), usage);
                        }
                        case "coverage" -> {
                            Coverage coverage = fleet.coverage(question.scope());
                            yield new Headed(FleetCoverageText.headline(coverage), coverage);
                        }
                        case "regressions" -> comparison(question, fleet, document);
                        case "detail" -> levels.of(app);
                        default -> throw new InputException("There is no page named '" + view + "'.");
                    });
        } catch (InputException | QueryFailure e) {
            document.put("problem", e.getMessage());
        }
        return Page.served(new PageDocument("fleet", app.isEmpty() ? "Applications" : app, document, List.of()));
    }

    private static String outcome(ReleaseWatcher.Verdict verdict) {
        Comparison comparison = verdict.report();
        return FleetListText.outcome(verdict)
                + (comparison == null ? "" : " " + new DiffWords(comparison).largestChange());
    }

    private static ComparisonDocument comparison(QueryParameters question, Fleet fleet, ObjectNode document) {
        List<UploadScope> sides = fleet.sides(question.side("before"), question.side("after"));
        document.put("before", sides.get(0).release()).put("after", sides.get(1).release());
        Comparison comparison = fleet.compare(sides.get(0), sides.get(1), question.diffOptions());
        return ComparisonDocument.played(comparison, (side, sink) -> List.of(fleet.play(sides.get(side), sink)));
    }
}
