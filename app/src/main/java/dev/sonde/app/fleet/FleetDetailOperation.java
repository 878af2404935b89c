package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.detail.DetailSetting;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.FleetDetailText;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Shows or sets the level of detail of an application's instances. */
public final class FleetDetailOperation {

    /**
     * What to set. A setting without any field only asks.
     *
     * @param reset whether to remove the setting for the cohort and hardware that {@code setting} names
     */
    public record Options(CollectorAddress collector, String app, DetailSetting setting, boolean reset) {}

    private FleetDetailOperation() {}

    public static Answer<DetailLevels.Detail> run(Options options, Progress progress) throws IOException {
        DetailSetting setting = options.setting;
        boolean sets = setting.slice() != null
                || setting.budget() != null
                || setting.intervalMillis() != null
                || setting.full();
        if (sets == options.reset && (sets || setting.cohort() != null || setting.hardware() != null)) {
            throw new InputException("Give either --reset, or some of --slice, --budget, --interval and --full.");
        }
        CollectorClient client = options.collector.client(progress);
        DetailLevels.Detail detail = sets || options.reset
                ? client.setDetail(options.app, setting)
                : client.getAndWarn("/api/detail", List.of(Map.entry("app", options.app)), DetailLevels.Detail.class);
        return Answer.of(FleetDetailText.headline(options.app, detail), detail);
    }
}
