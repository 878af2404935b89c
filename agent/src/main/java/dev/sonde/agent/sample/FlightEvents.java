package dev.sonde.agent.sample;

import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Records the Flight Recorder events that a plan names. */
public final class FlightEvents implements AutoCloseable {
    /** Ending a chunk stops all threads for a moment, and costs as much as minutes of these rare events. */
    private static final long CHUNK_NANOS = 10_000_000_000L;

    private @Nullable RollingRecording recording;
    private long sinceNanos;

    /** Notes in {@code started} the events that cannot be had. */
    public void start(
            Wire.Plan plan, WritableFolders places, Instrumentation instrumentation, Wire.Started.Builder started) {
        List<Wire.FlightEvent> events = plan.getFlightEventsList();
        if (events.isEmpty()) {
            return;
        }
        try {
            recording = Settings.record(events, places, instrumentation);
            // The first end of a chunk loads a hundred classes, which in mid-run would deoptimise the host's code.
            recording.drain(false);
            sinceNanos = System.nanoTime();
            Set<String> known = Settings.known();
            for (Wire.FlightEvent event : events) {
                // An application may register its own events later.
                if (event.getName().startsWith("jdk.") && !known.contains(event.getName())) {
                    started.putUnavailable(event.getName(), "this JDK has no Flight Recorder event " + event.getName());
                }
            }
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            events.forEach(event -> started.putUnavailable(
                    event.getName(), "Flight Recorder did not start (" + FailureReasons.of(e) + ")"));
        }
    }

    /** Notes in the batch which time the returned chunks cover. */
    public Chunks drainTo(Wire.Batch.Builder batch, boolean evenIfEarly, boolean hostExits) {
        long now = System.nanoTime();
        if (recording == null || (!evenIfEarly && now - sinceNanos < CHUNK_NANOS)) {
            return Chunks.NONE;
        }
        batch.setFlight(Wire.Flight.newBuilder()
                .setStartNanos(sinceNanos)
                .setEndNanos(now)
                .setEndEpochNanos(ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now())));
        sinceNanos = now;
        Chunks chunks = recording.drain(hostExits);
        if (chunks.gap().isEmpty()) {
            return chunks;
        }
        // The part that has no chunk would read as a time in which nothing happened.
        batch.clearFlight()
                .setEventsLost(true)
                .putLosses("stretches of ten seconds lack Flight Recorder's events, since " + chunks.gap(), 1);
        return Chunks.NONE;
    }

    @Override
    public void close() {
        if (recording != null) {
            recording.close();
        }
    }

    /** A class of its own, so that the outer class links in a runtime without Flight Recorder. */
    private static final class Settings {
        static RollingRecording record(
                List<Wire.FlightEvent> events, WritableFolders places, Instrumentation instrumentation)
                throws IOException, ReflectiveOperationException {
            // Of two settings for one event the last holds, and the plan has its metrics' after the traced ones.
            return RollingRecording.start(
                    places,
                    instrumentation,
                    next -> events.forEach(event -> next.enable(event.getName())
                            .withoutStackTrace()
                            .withThreshold(Duration.ofNanos(event.getThresholdNanos()))
                            .withPeriod(Duration.ofNanos(event.getPeriodNanos()))));
        }

        static Set<String> known() {
            return FlightRecorder.getFlightRecorder().getEventTypes().stream()
                    .map(EventType::getName)
                    .collect(Collectors.toSet());
        }
    }
}
