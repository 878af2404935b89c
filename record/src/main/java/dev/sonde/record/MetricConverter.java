package dev.sonde.record;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Turns the metrics and traced events of one JVM's batches into the profile model, on the recording's clock. */
final class MetricConverter {
    private final Measures measures;
    private final Setup setup;
    private final long originNanos;
    private final FlightConverter flight;
    private final List<String> fromSamples;

    /** The host's clock read {@code originNanos} at the recording's time 0. */
    MetricConverter(Measures measures, Setup setup, long originNanos) {
        this.measures = measures;
        this.setup = setup;
        this.originNanos = originNanos;
        flight = new FlightConverter(measures, setup, originNanos);
        fromSamples = measures.entries()
                .filter(metric -> metric.origin().equals(Metric.SAMPLES)
                        && !setup.unavailable().containsKey(metric.name()))
                .map(Metric::name)
                .toList();
    }

    void write(Wire.Batch batch, RecordingWriter writer) {
        for (Wire.Track track : batch.getTracksList()) {
            writer.readings(new Readings(
                    setup.jvm(),
                    track.getMetric(),
                    track.getThread(),
                    track.getPart(),
                    track.getStartNanos() - originNanos,
                    track.getLengthNanosList(),
                    track.getValuesList()));
        }
        Map<String, Occurrences.Builder> events = new TreeMap<>();
        Function<String, Occurrences.Builder> ofKind =
                kind -> events.computeIfAbsent(kind, absent -> new Occurrences.Builder());
        batch.getTracedList().forEach(traced -> addProbes(traced, ofKind));
        for (Wire.Switches switches : batch.getSwitchesList()) {
            for (int i = 0; i < switches.getTimeNanosCount(); i++) {
                ofKind.apply(Occurrences.SWITCH)
                        .event(switches.getTimeNanos(i) - originNanos, switches.getThread())
                        .number("processor", switches.getProcessors(i))
                        .number("leaves", switches.getLeaves(i) ? 1 : 0);
            }
        }
        for (Wire.Happening one : batch.getHappeningsList()) {
            if (measures.apiEvents().contains(one.getName())) {
                Occurrences.Builder event = ofKind.apply(Occurrences.API + one.getName())
                        .event(one.getTimeNanos() - originNanos, one.getThreadId());
                one.getAttributesMap().forEach(event::text);
            }
        }
        events.forEach((kind, some) -> writer.occurrences(some.build(setup.jvm(), kind)));
        boolean lost = batch.getEventsLost() || batch.getWithheld();
        try {
            if (!batch.getFlight().getChunks().isEmpty()) {
                flight.write(batch.getFlight(), writer);
            }
        } catch (IOException e) {
            writer.warn("Some of Flight Recorder's events could not be read (" + e.getMessage()
                    + "), so their metrics have a gap.");
            lost = true;
        }
        if (lost) {
            writer.occurrences(new Occurrences.Builder()
                    .event(batch.getNowNanos() - originNanos, 0)
                    .build(setup.jvm(), Occurrences.LOSS));
        }
    }

    private void addProbes(Wire.Traced traced, Function<String, Occurrences.Builder> ofKind) {
        int next = 0;
        for (int i = 0; i < traced.getProbesCount(); i++) {
            Wire.Probe probe = measures.traced().getProbes(traced.getProbes(i));
            Occurrences.Builder event = ofKind.apply(Occurrences.PROBE + probe.getName())
                    .event(traced.getTimeNanos(i) - originNanos, traced.getThreads(i));
            for (String counter : probe.getCountersList()) {
                long value = traced.getCounters(next++);
                event.number(counter, value < 0 ? Double.NaN : (double) value);
            }
        }
    }

    /** The metrics that CPU samples give, for the time of one batch. */
    void write(List<AgentSample> samples, long fromNanos, long untilNanos, ProfileSink sink) {
        Ticks ticks = new Ticks(fromSamples, fromNanos, untilNanos, setup.tickNanos());
        for (AgentSample sample : samples) {
            if (sample.event().equals(Event.CPU)) {
                ticks.add(metricOf(sample.stack().frames()), "", sample.timeNanos() - originNanos, 0, (double)
                        sample.value());
            }
        }
        ticks.writeTo(sink, setup.jvm());
    }

    /** An inlined frame runs as the code that it lies in. The JVM's own threads have no such metric. */
    private static String metricOf(List<Frame> frames) {
        for (Frame frame : frames) {
            if (frame.type() != FrameType.INLINED) {
                return switch (frame.type()) {
                    case INTERPRETED -> "vm.code.interpreted";
                    case C1 -> "vm.code.c1";
                    case COMPILED -> "vm.code.c2";
                    case NATIVE, KERNEL ->
                        frames.stream().allMatch(one -> one.method().owner().isEmpty()) ? "" : "native.time";
                    default -> "";
                };
            }
        }
        return "";
    }
}
