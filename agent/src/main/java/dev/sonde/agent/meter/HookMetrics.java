package dev.sonde.agent.meter;

import dev.sonde.agent.track.Gauges;
import dev.sonde.agent.track.Tracker;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.io.IOException;
import java.util.List;

/** The metrics that the tracker's hooks keep. They are always to be had. */
record HookMetrics(Tracker tracker) implements MetricSource {
    @Override
    public List<String> metrics() {
        return List.of();
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        tracker.read(new Gauges() {
            @Override
            public boolean wants(String metric) {
                return out.wants(metric);
            }

            @Override
            public void total(String metric, String part, double sum) {
                out.part(part).total(metric, sum);
            }

            @Override
            public void level(String metric, double value) {
                out.process.value(metric, value);
            }
        });
        tracker.spill();
    }
}
