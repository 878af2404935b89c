package dev.sonde.profile.export;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Event;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Chrome trace JSON: a track for each thread, and counters for metrics, use cases and what the application reported. */
public final class TraceExport implements Export {
    /** The width of a sample whose value is no time, such as an allocation. */
    private static final long NOMINAL_NANOS = 1_000_000;

    /** Their parts are read only to take partial use cases out of the totals, since loads have counters of their own. */
    private static final Set<String> BY_USE_CASE = Set.of(Metric.TIME, Metric.THROUGHPUT, Metric.LATENCY);

    private record Load(String useCase, long startNanos, long endNanos, long count, long p95Nanos) {}

    private final NamePaths names = new NamePaths(UnaryOperator.identity());
    private final BoundedCache<Stack, StackKey> paths = StackKey.cached(names::of);
    private final Map<Event, Map<String, ThreadTrack>> tracks = new HashMap<>();
    private final List<Load> loads = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private final TimelineReader metrics = new TimelineReader(
            MetricsExport.MAX_STEPS,
            readings -> readings.metric().equals("application.probes") || BY_USE_CASE.contains(readings.metric()));

    @Override
    public void sample(Sample sample) {
        if (sample.timeNanos() == Sample.NO_TIME) {
            throw new InputException("A trace needs the time of each sample, which this profile does not have."
                    + " Export a .sonde or JFR file, or choose " + Setting.TO + " pprof, collapsed or csv.");
        }
        long nanos = sample.event().unit().equals(Event.NANOSECONDS) ? (long) sample.value() : NOMINAL_NANOS;
        // Timers jitter, so up to half an interval late is still the next tick. A wait for a lock has an exact end.
        long slack = sample.event().equals(Event.LOCK) ? 0 : nanos / Math.max(1, sample.count()) / 2;
        tracks.computeIfAbsent(sample.event(), event -> new TreeMap<>())
                .computeIfAbsent(sample.thread(), thread -> new ThreadTrack())
                .add(
                        sample.timeNanos(),
                        Math.max(1, Math.max(sample.spanNanos(), nanos)),
                        Math.max(0, slack),
                        sample.useCase(),
                        paths.get(sample.stack()));
    }

    @Override
    public void operations(Operations operations) {
        loads.add(new Load(
                operations.useCase(),
                operations.startNanos(),
                operations.endNanos(),
                operations.count(),
                operations.latencyNanos().getValueAtPercentile(95)));
    }

    @Override
    public void mark(Mark mark) {
        marks.add(mark);
    }

    @Override
    public void setup(Setup setup) {
        metrics.setup(setup);
    }

    @Override
    public void readings(Readings readings) {
        metrics.readings(readings);
    }

    @Override
    public void write(ProfileInfo info, Event event, OutputStream stream) throws IOException {
        TraceEvents out = new TraceEvents(stream, info.environment().getOrDefault(ProfileInfo.MAIN, "profile"));
        Numbering<String> threads = new Numbering<>();
        for (Map.Entry<String, ThreadTrack> thread :
                tracks.getOrDefault(event, Map.of()).entrySet()) {
            thread.getValue().write(out, TraceEvents.track(threads.of(thread.getKey())), event.name(), names.names());
        }
        writeMarks(out, threads);
        // Such a use case's executions may end early or not at all, so neither their time nor their rate is known.
        loads.removeIf(load -> info.partialUseCases().contains(load.useCase));
        writeLoads(out);
        for (Timeline timeline : metrics.finish().stream().toList()) {
            MetricsExport.counters(
                    timeline.without(info.partialUseCases()),
                    series -> series.isWhole()
                            || !BY_USE_CASE.contains(series.metric().name()),
                    out);
        }
        for (String thread : threads.values()) {
            out.nameTrack(TraceEvents.track(threads.of(thread)), thread.isEmpty() ? "unnamed" : thread);
        }
        out.finish();
    }

    private void writeMarks(TraceEvents out, Numbering<String> threads) throws IOException {
        marks.sort(Comparator.comparingLong(Mark::timeNanos));
        Map<String, Long> totals = new HashMap<>();
        for (Mark mark : marks) {
            if (mark instanceof Mark.Count count) {
                long total = totals.merge(count.name(), count.amount(), Long::sum);
                out.counter(count.timeNanos(), count.name(), "total", (double) total);
            } else if (mark instanceof Mark.Happening happening) {
                int track = TraceEvents.track(threads.of(happening.thread()));
                out.instant(track, happening.timeNanos(), happening.name(), happening.attributes());
            }
        }
    }

    private void writeLoads(TraceEvents out) throws IOException {
        loads.sort(Comparator.comparing(Load::useCase).thenComparingLong(Load::startNanos));
        for (int i = 0; i < loads.size(); i++) {
            Load load = loads.get(i);
            double seconds = Math.max(1, load.endNanos - load.startNanos) / 1e9;
            out.counter(load.startNanos, load.useCase, "per second", load.count / seconds);
            out.counter(load.startNanos, load.useCase, "p95 ms", load.p95Nanos / 1e6);
            // A counter keeps its value until it is set again.
            boolean continued = i + 1 < loads.size()
                    && loads.get(i + 1).useCase.equals(load.useCase)
                    && loads.get(i + 1).startNanos <= load.endNanos;
            if (!continued) {
                out.counter(load.endNanos, load.useCase, "per second", 0);
                out.counter(load.endNanos, load.useCase, "p95 ms", 0);
            }
        }
    }
}
