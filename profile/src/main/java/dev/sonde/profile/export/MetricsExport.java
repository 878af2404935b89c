package dev.sonde.profile.export;

import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A timeline as a table, with a row for each step, or as counters of a trace. */
public final class MetricsExport {
    /** An hour at a tick of 10 ms would be 360,000, which neither spreadsheets nor viewers open. */
    public static final int MAX_STEPS = 50_000;

    private MetricsExport() {}

    public static void csv(Timeline timeline, OutputStream out) throws IOException {
        Csv csv = new Csv(out);
        csv.row(Stream.concat(
                        Stream.of("seconds"),
                        timeline.all().stream()
                                .map(one -> one.name() + " (" + one.metric().shownUnit() + ")"))
                .toList());
        for (int step = 0; step < timeline.size(); step++) {
            List<Double> row = new ArrayList<>(List.of(timeline.seconds(step)));
            for (Series series : timeline.all()) {
                row.add(series.at(step));
            }
            if (row.stream().skip(1).anyMatch(Double::isFinite)) {
                csv.row(row);
            }
        }
        csv.finish();
    }

    /** A counter keeps its value until it is set again, so repeats are left out. */
    static void counters(Timeline timeline, Predicate<Series> wanted, TraceEvents out) throws IOException {
        for (Series series : timeline.all().stream().filter(wanted).toList()) {
            for (int step = 0; step < timeline.size(); step++) {
                if (Double.isFinite(series.at(step))
                        && (series.at(step) != series.at(step - 1) || step == timeline.size() - 1)) {
                    out.counter(
                            step * timeline.stepNanos(),
                            series.name(),
                            series.metric().shownUnit(),
                            series.at(step));
                }
            }
        }
    }
}
