package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.query.Coverage;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.CollectorReply;
import dev.sonde.report.fleet.FleetCoverageText;
import java.util.List;

/** Asks a collector which code no slice has covered yet. */
public final class FleetCoverageOperation {
    private FleetCoverageOperation() {}

    public static Answer<CollectorReply<Coverage>> run(FleetScope scope, Progress progress) {
        CollectorClient client = scope.collector().client(progress);
        CollectorReply<Coverage> reply =
                CollectorReply.parse(client, client.bytes("/api/coverage", scope.query().pairs), Coverage.class);
        reply.warnings().forEach(progress::warn);
        return new Answer<>(FleetCoverageText.headline(reply.value()), reply, reply.warnings(), List.of());
    }
}
