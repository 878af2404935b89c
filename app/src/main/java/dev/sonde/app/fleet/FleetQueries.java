package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.query.Coverage;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.Usage;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.server.Overview;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.CollectorReply;
import dev.sonde.report.fleet.FleetCoverageText;
import dev.sonde.report.fleet.FleetListText;
import dev.sonde.report.fleet.FleetPathsText;
import dev.sonde.report.fleet.FleetTopText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that ask a collector one question, and word its answer. */
public final class FleetQueries {
    private FleetQueries() {}

    /** The applications and releases, and what each latest release made worse. */
    public static Answer<Overview> list(CollectorAddress collector, Progress progress) {
        Overview overview = collector.client(progress).getAndWarn("/api/releases", List.of(), Overview.class);
        List<Answer.NextStep> next = overview.comparisons().stream()
                .map(one ->
                        collector.command("diff", "--app", one.app(), "--before", one.before(), "--after", one.after()))
                .map(Answer.NextStep::of)
                .toList();
        return new Answer<>(FleetListText.headline(overview), overview, overview.warnings(), next);
    }

    /** The use cases and methods that cost most. {@code limit} is the most methods, or 0 for all. */
    public static Answer<CollectorReply<Top>> top(
            FleetScope scope, @Nullable String event, int limit, Top.Order order, Progress progress) {
        CollectorClient client = scope.collector().client(progress);
        FleetScope.Query query =
                scope.query().with("event", event).with("limit", limit).with("sort", order);
        CollectorReply<Top> reply = CollectorReply.parse(client, client.bytes("/api/top", query.pairs), Top.class);
        Top top = reply.value();
        top.warnings().forEach(progress::warn);
        String command = top.useCases().isEmpty() ? "diff" : "paths";
        return Answer.of(FleetTopText.headline(top), reply, top.warnings())
                .withNext(scope.collector()
                        .command(command, "--app", top.subject().app()));
    }

    /** The steps of a use case and the paths through it. */
    public static Answer<Usage> paths(FleetScope scope, Progress progress) {
        Usage usage = scope.collector().client(progress).getAndWarn("/api/paths", scope.query().pairs, Usage.class);
        return Answer.of(FleetPathsText.headline(usage), usage, usage.warnings());
    }

    /** The code that no slice has covered yet. */
    public static Answer<CollectorReply<Coverage>> coverage(FleetScope scope, Progress progress) {
        CollectorClient client = scope.collector().client(progress);
        CollectorReply<Coverage> reply =
                CollectorReply.parse(client, client.bytes("/api/coverage", scope.query().pairs), Coverage.class);
        reply.warnings().forEach(progress::warn);
        return Answer.of(FleetCoverageText.headline(reply.value()), reply, reply.warnings());
    }
}
