package dev.sonde.vertical.trace;

import dev.sonde.profile.Event;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.format.RepeatableProfile;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specifications;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gathers what a {@link LayeredRun} needs while its recording is read. */
public final class LayeredRunReader implements ProfileSink {
    /** With the intervals between them they take about 500 MB. */
    private static final long MAX_EVENTS = 2_000_000;

    private static final int MAX_MOMENTS = 100_000;
    private static final List<String> WITH_PARTS = List.of(
            Metric.TIME, Metric.THROUGHPUT, Metric.ARRIVALS, "application.counter", Plans.PROBES, "vm.gc.phase");

    private final RepeatableProfile source;
    private final TimelineReader timeline =
            new TimelineReader(LayeredRun.MAX_STEPS, readings -> WITH_PARTS.contains(readings.metric()));
    private final Map<Integer, JvmTrace> traces = new TreeMap<>();
    private final Map<String, List<Long>> moments = new TreeMap<>();
    private long events;
    private int happenings;

    public LayeredRunReader(RepeatableProfile source) {
        this.source = source;
    }

    @Override
    public void sample(Sample sample) {}

    @Override
    public boolean wants(Event event) {
        return false;
    }

    @Override
    public void setup(Setup setup) {
        timeline.setup(setup);
        if (!setup.specification().isEmpty()) {
            traces.put(
                    setup.jvm(),
                    new JvmTrace(
                            setup,
                            Specifications.parse(setup.specification(), "The specification in " + source.file())));
        }
    }

    @Override
    public void readings(Readings readings) {
        timeline.readings(readings);
        JvmTrace trace = traces.get(readings.jvm());
        if (trace != null) {
            trace.add(readings);
        }
    }

    @Override
    public void occurrences(Occurrences some) {
        JvmTrace trace = traces.get(some.jvm());
        events += some.timesNanos().size();
        if (trace != null && events <= MAX_EVENTS) {
            trace.add(some);
        }
    }

    @Override
    public void mark(Mark mark) {
        if (mark instanceof Mark.Happening && ++happenings <= MAX_MOMENTS) {
            moments.computeIfAbsent(mark.name(), absent -> new ArrayList<>()).add(mark.timeNanos());
        }
    }

    /** Empty if the recording holds no metrics. */
    public Optional<LayeredRun> finish(ProfileInfo info) {
        moments.values().forEach(Collections::sort);
        List<Timeline> timelines = timeline.all()
                .limit(traces.isEmpty() ? 1 : traces.size())
                .map(all -> all.without(info.partialUseCases()))
                .toList();
        return timelines.stream().findFirst().map(measured -> {
            if (traces.isEmpty()) {
                return new LayeredRun(source, info, measured, moments, null, null);
            }
            Evaluation evaluation = new Evaluation(List.copyOf(traces.values()), timelines, info.partialUseCases());
            SpecResult result = evaluation.result(events <= MAX_EVENTS);
            if (events > MAX_EVENTS) {
                result.warnings()
                        .add("Of " + events + " traced events only the first " + MAX_EVENTS
                                + " were evaluated. Record for less time, or trace rarer events.");
            }
            moments.putAll(evaluation.moments());
            return new LayeredRun(source, info, evaluation.timeline(), moments, evaluation, result);
        });
    }
}
