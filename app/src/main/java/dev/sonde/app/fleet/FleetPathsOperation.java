package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.query.Usage;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.FleetPathsText;
import java.util.List;

/** Asks a collector for the steps of a use case and the paths through it. */
public final class FleetPathsOperation {
    private FleetPathsOperation() {}

    public static Answer<Usage> run(FleetScope scope, Progress progress) {
        Usage usage = scope.collector().client(progress).getAndWarn("/api/paths", scope.query().pairs, Usage.class);
        return new Answer<>(FleetPathsText.headline(usage), usage, usage.warnings(), List.of());
    }
}
