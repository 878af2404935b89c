package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.CollectorReply;
import dev.sonde.report.fleet.FleetTopText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a collector for the methods and use cases that cost a fleet most. */
public final class FleetTopOperation {

    /**
     * What to ask for.
     *
     * @param limit the most methods, or 0 for all
     */
    public record Options(FleetScope scope, @Nullable String event, int limit, Top.Order order) {}

    private FleetTopOperation() {}

    public static Answer<CollectorReply<Top>> run(Options options, Progress progress) {
        CollectorAddress collector = options.scope.collector();
        CollectorClient client = collector.client(progress);
        FleetScope.Query query = options.scope
                .query()
                .with("event", options.event)
                .with("limit", options.limit)
                .with("sort", options.order);
        CollectorReply<Top> reply = CollectorReply.parse(client, client.bytes("/api/top", query.pairs), Top.class);
        Top top = reply.value();
        top.warnings().forEach(progress::warn);
        List<String> next = collector.command(
                top.useCases().isEmpty() ? "diff" : "paths",
                "--app",
                top.subject().app());
        return new Answer<>(FleetTopText.headline(top), reply, top.warnings(), List.of(Answer.NextStep.of(next)));
    }
}
