package dev.sonde.app.vertical;

import dev.sonde.app.Progress;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.record.doctor.TrialJvm;
import dev.sonde.report.Answer;
import dev.sonde.report.vertical.MetricList;
import dev.sonde.vertical.trace.LayeredRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the metrics, and which of them this machine offers or a recording holds. */
public final class MetricsOperation {
    private MetricsOperation() {}

    /**
     * Lists a recording's metrics with their means, or those of this machine.
     *
     * @param file a recording, or null to try this machine
     */
    public static Answer<MetricList> run(@Nullable Path file, Progress progress) throws IOException {
        if (file == null) {
            Map<String, String> causes = TrialJvm.unavailableMetrics();
            Stream<MetricList.Entry> all = MetricCatalogue.all().stream().map(metric -> unmeasured(metric, causes));
            MetricList list = new MetricList(all.toList(), null, false);
            return Answer.of(list.headline(), list);
        }
        LayeredRun run = LayeredRun.read(file);
        run.warnings().forEach(progress::warn);
        Map<String, String> causes = run.timeline().setup().unavailable();
        Stream<MetricList.Entry> measured = run.timeline().all().stream()
                .map(series -> MetricList.Entry.of(series.name(), series.metric(), null, series.mean()));
        Stream<MetricList.Entry> missing = MetricCatalogue.all().stream()
                .filter(metric -> causes.containsKey(metric.name()))
                .map(metric -> unmeasured(metric, causes));
        MetricList list = new MetricList(Stream.concat(measured, missing).toList(), run.result(), true);
        return Answer.of(list.headline(), list, run.warnings());
    }

    private static MetricList.Entry unmeasured(Metric metric, Map<String, String> causes) {
        return MetricList.Entry.of(metric.name(), metric, causes.get(metric.name()), Double.NaN);
    }
}
