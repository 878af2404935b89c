package dev.sonde.report.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.InputException;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.QueryFailure;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.server.Overview;
import dev.sonde.fleet.server.Pages;
import dev.sonde.fleet.server.QueryParameters;
import java.io.IOException;
import java.util.List;

/** A collector's pages, which {@code views/fleet.js} shows. Each holds the answer to one question. */
public final class FleetPage implements Pages {
    @Override
    public byte[] of(QueryParameters question, Fleet fleet, Overview overview, DetailLevels levels) throws IOException {
        String app = requireNonNullElse(question.text("app"), "");
        String view = app.isEmpty() ? "releases" : requireNonNullElse(question.text("view"), "use-cases");
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("kind", "fleet")
                .put("title", app.isEmpty() ? "Applications" : app)
                .put("view", view);
        document.set("overview", tree(overview));
        try {
            document.set(
                    "answer",
                    switch (view) {
                        case "releases" -> null;
                        case "use-cases" ->
                            tree(fleet.top(question.scope(), question.text("event"), Top.Order.CALLS, 100));
                        case "profile" ->
                            ProfileDocument.of(sink -> fleet.play(question.scope(), sink), new Sources(List.of()));
                        case "paths" -> {
                            document.set(
                                    "useCases",
                                    tree(fleet.useCases(question.scope().inUseCase(null), null)));
                            yield tree(fleet.usage(question.scope()));
                        }
                        case "coverage" -> tree(fleet.coverage(question.scope()));
                        case "regressions" -> comparison(question, fleet, document);
                        case "detail" -> tree(levels.of(app));
                        default -> throw new InputException("There is no page named '" + view + "'.");
                    });
        } catch (InputException | QueryFailure e) {
            document.put("problem", e.getMessage());
        }
        return Page.served(document);
    }

    private static ObjectNode comparison(QueryParameters question, Fleet fleet, ObjectNode document) {
        List<UploadScope> sides = fleet.sides(question.side("before"), question.side("after"));
        document.put("before", sides.get(0).release()).put("after", sides.get(1).release());
        ObjectNode result = (ObjectNode) tree(fleet.compare(sides.get(0), sides.get(1), question.diffOptions()));
        return ComparisonDocument.withStacks(result, (side, sink) -> fleet.play(sides.get(side), sink));
    }

    private static JsonNode tree(Object result) {
        return Documents.JSON
                .copy()
                .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
                .valueToTree(result);
    }
}
