package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.summary.Totals;
import dev.sonde.profile.summary.UseCaseCost;
import dev.sonde.search.contrast.Tails;
import java.util.List;
import java.util.stream.Stream;

/** Gathers what {@code views/profile.js} shows of a profile, while that is read. */
public final class ProfileDocument implements ProfileSink {
    private final StackTable table = new StackTable();

    /** It gets only the samples that are exact counts. The page adds up the others, for whatever is selected. */
    private final Totals totals = new Totals();

    private final Tails tails = new Tails();

    @Override
    public void sample(Sample sample) {
        table.add(sample);
        if (sample.event().isOutcall()) {
            totals.sample(sample);
            tails.sample(sample);
        }
    }

    @Override
    public void spending(Spending spending) {
        totals.spending(spending);
        tails.spending(spending);
    }

    @Override
    public void outcomes(Outcomes outcomes) {
        table.useCases.of(outcomes.useCase());
        totals.outcomes(outcomes);
    }

    @Override
    public void execution(Execution execution) {
        tails.execution(execution);
    }

    @Override
    public void calls(Calls calls) {
        table.add(calls);
    }

    @Override
    public void operations(Operations operations) {
        table.add(operations);
        totals.operations(operations);
        tails.operations(operations);
    }

    public PageDocument finish(String title, ProfileInfo info, Sources sources) {
        totals.finish(info);
        tails.finish(info);
        CodeScope scope = CodeScope.of(info);
        if (info.lostCounts()) {
            table.calls.clear();
        }
        List<String> classes = table.tree.places.values().stream()
                .filter(place -> place.line() > 0)
                .map(place -> table.tree.methods.values().get(place.method()))
                .map(Method::owner)
                .distinct()
                .toList();
        Sources.Found found = sources.find(classes, info.sourceFiles());
        List<Event> events = Stream.concat(info.events().stream(), table.series.keySet().stream())
                .distinct()
                .toList();
        ObjectNode document = Documents.JSON
                .createObjectNode()
                .put("format", info.format())
                .put("seconds", info.durationNanos() / 1e9)
                .putPOJO("environment", info.environment())
                .put("lostSpans", info.lostSpans())
                .putPOJO("time", totals.breakdown().time())
                .putPOJO("outbound", totals.breakdown().outcalls(info.sourceFiles()))
                .put("stacks", StackPacker.pack(table, events, info.sourceFiles(), scope));
        found.addTo(document);
        if (tails.hasExecutions()) {
            document.putPOJO("slow", tails.contrast(scope, info.sourceFiles()));
        }
        List<String> warnings = Stream.concat(info.warnings().stream(), found.warnings().stream())
                .toList();
        document.putPOJO("warnings", warnings);
        ArrayNode useCases = document.putArray("useCases");
        for (UseCaseCost useCase : totals.summary(Event.CPU).useCases()) {
            ObjectNode row = Documents.JSON.valueToTree(useCase);
            useCases.add(row.remove(List.of("samples", "total", "perOperation")));
        }
        return new PageDocument("profile", title, document, warnings);
    }
}
