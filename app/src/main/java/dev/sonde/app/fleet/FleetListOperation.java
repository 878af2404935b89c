package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.server.Overview;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.FleetListText;
import java.util.List;

/** Asks a collector for its applications and releases, and what each latest release made worse. */
public final class FleetListOperation {
    private FleetListOperation() {}

    public static Answer<Overview> run(CollectorAddress collector, Progress progress) {
        Overview overview = collector.client(progress).getAndWarn("/api/releases", List.of(), Overview.class);
        List<Answer.NextStep> next = overview.comparisons().stream()
                .map(one ->
                        collector.command("diff", "--app", one.app(), "--before", one.before(), "--after", one.after()))
                .map(Answer.NextStep::of)
                .toList();
        return new Answer<>(FleetListText.headline(overview), overview, overview.warnings(), next);
    }
}
