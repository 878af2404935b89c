package dev.sonde.record;

import dev.sonde.profile.Event;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Setup;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/** Turns one JVM's Flight Recorder events into metrics, and into the occurrences that a specification traces. */
final class FlightConverter {
    private static final int MAX_TEXT_CHARS = 300;

    private final Setup setup;
    private final long originNanos;
    private final Map<String, Metric> metricsByEvent = new HashMap<>();

    /** The host may record the same event with a lower threshold, and all recordings share their chunks. */
    private final Map<String, Long> thresholds = new HashMap<>();

    private long lastEndNanos;
    private long earliestNanos;
    private long fromNanos;

    /** What began in an earlier chunk and was reported in this one, as the pauses of a concurrent cycle are. */
    private final List<Readings> late = new ArrayList<>();

    FlightConverter(Measures measures, Setup setup, long originNanos) {
        this.setup = setup;
        this.originNanos = originNanos;
        measures.entries()
                .filter(metric ->
                        metric.fromFlightRecorder() && !setup.unavailable().containsKey(metric.name()))
                .forEach(metric -> metricsByEvent.put(metric.origin(), metric));
        measures.traced()
                .getFlightEventsList()
                .forEach(event -> thresholds.merge(event.getName(), event.getThresholdNanos(), Math::min));
    }

    void write(Wire.Flight flight, ProfileSink sink) throws IOException {
        if (flight.getStartNanos() != lastEndNanos) {
            // After a gap, events that began before it are dropped: they are from before the plan, or from a time
            // without consent.
            earliestNanos = Math.max(0, flight.getStartNanos() - originNanos);
        }
        fromNanos = Math.max(0, flight.getStartNanos() - originNanos);
        lastEndNanos = flight.getEndNanos();
        long until = flight.getEndNanos() - originNanos;
        List<String> names = metricsByEvent.values().stream().map(Metric::name).toList();
        Ticks ticks = new Ticks(names, fromNanos, until, setup.tickNanos());
        Map<String, Occurrences.Builder> traced = new TreeMap<>();
        for (RecordedEvent event : read(flight)) {
            String name = event.getEventType().getName();
            long start =
                    until + ChronoUnit.NANOS.between(Instant.EPOCH, event.getStartTime()) - flight.getEndEpochNanos();
            Metric metric = metricsByEvent.get(name);
            if (start >= earliestNanos && metric != null) {
                count(event, metric, start, ticks);
            }
            if (start >= earliestNanos
                    && event.getDuration().toNanos() >= thresholds.getOrDefault(name, Long.MAX_VALUE)) {
                trace(event, start, traced.computeIfAbsent(name, absent -> new Occurrences.Builder()));
            }
        }
        ticks.writeTo(sink, setup.jvm());
        late.forEach(sink::readings);
        late.clear();
        traced.forEach((name, events) -> sink.occurrences(events.build(setup.jvm(), Occurrences.FLIGHT + name)));
    }

    private List<RecordedEvent> read(Wire.Flight flight) throws IOException {
        Path file = Files.createTempFile("sonde-", ".jfr");
        List<RecordedEvent> events = new ArrayList<>();
        try {
            Files.write(file, flight.getChunks().toByteArray());
            try (RecordingFile in = new RecordingFile(file)) {
                while (in.hasMoreEvents()) {
                    RecordedEvent event = in.readEvent();
                    String name = event.getEventType().getName();
                    if (metricsByEvent.containsKey(name) || thresholds.containsKey(name)) {
                        events.add(event);
                    }
                }
            }
        } finally {
            Files.delete(file);
        }
        events.sort(Comparator.comparing(RecordedEvent::getStartTime));
        return events;
    }

    private void count(RecordedEvent event, Metric metric, long startNanos, Ticks ticks) {
        if (metric.unit().equals(Event.NANOSECONDS)) {
            long nanos = event.getDuration().toNanos();
            String part = metric.parts().isEmpty() ? "" : String.valueOf(event.getString("name"));
            add(ticks, metric.name(), part, startNanos, nanos, (double) nanos);
        } else {
            add(ticks, metric.name(), "", startNanos, 0, 1);
        }
    }

    private void add(Ticks ticks, String metric, String part, long startNanos, long lengthNanos, double amount) {
        if (startNanos >= fromNanos) {
            ticks.add(metric, part, startNanos, lengthNanos, amount);
        } else {
            List<Long> length = List.of(Math.max(1, lengthNanos));
            for (String one : Stream.of("", part).distinct().toList()) {
                late.add(new Readings(setup.jvm(), metric, 0, one, startNanos, length, List.of(amount)));
            }
        }
    }

    /** A time span becomes nanoseconds. A thread, class or method becomes its name. */
    private static void trace(RecordedEvent event, long startNanos, Occurrences.Builder out) {
        RecordedThread thread = event.getThread();
        if (thread != null
                && String.valueOf(thread.getJavaName()).matches("(sonde-|JFR ).*")
                && event.hasField("stackTrace")) {
            // An event with a stack was caused by its thread, and these threads belong to Sonde or Flight Recorder.
            return;
        }
        out.event(startNanos, thread == null ? 0 : Math.max(0, thread.getJavaThreadId()));
        for (ValueDescriptor field : event.getFields()) {
            String name = field.getName();
            Object value = name.equals("startTime") ? null : event.getValue(name);
            if (value != null && field.getAnnotation(Timespan.class) != null) {
                out.number(
                        name,
                        1e9 * event.getDuration(name).toSeconds()
                                + event.getDuration(name).toNanosPart());
            } else if (value instanceof Number number) {
                out.number(name, number.doubleValue());
            } else if (value instanceof Boolean truth) {
                out.number(name, truth ? 1 : 0);
            } else if (value instanceof String text) {
                out.text(name, text.substring(0, Math.min(MAX_TEXT_CHARS, text.length())));
            } else if (value instanceof RecordedClass type) {
                out.text(name, type.getName());
            } else if (value instanceof RecordedMethod method) {
                out.text(name, method.getType().getName() + "." + method.getName());
            } else if (value instanceof RecordedThread other) {
                out.text(name, Objects.requireNonNullElse(other.getJavaName(), String.valueOf(other.getOSName())));
            }
        }
    }
}
