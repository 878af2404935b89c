package dev.sonde.record;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.Outputs;
import dev.sonde.profile.Event;
import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Setup;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.DebugInfo;
import dev.sonde.record.agent.Endpoint;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records one or more JVMs into one file, each from a thread of its own. The file appears with the first JVM. */
public final class Recorder implements AutoCloseable {
    /** What a kill can lose, and the length of the stretches in which operations and calls are counted. */
    private static final Duration BATCH = Duration.ofSeconds(1);

    /** What was recorded. {@code lost} says that some JVM went away without its last batch. */
    public record Outcome(
            int jvms,
            long durationNanos,
            long samples,
            boolean lost,
            List<String> warnings,
            Map<String, String> unavailable) {}

    private final Path file;
    private final Destination destination;
    private final RecordOptions options;
    private final Supervision supervision;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final PartialUseCases check = new PartialUseCases();
    private final Set<String> useCasesSeen = new HashSet<>();
    private final Map<String, String> unavailable = new HashMap<>();
    private @Nullable OutputStream out;
    private @Nullable RecordingWriter writer;
    private long originNanos;
    private long durationNanos;
    private long samples;
    private int jvms;
    private boolean lost;
    private boolean onlyIdleServers = true;
    private @Nullable Duration firstExecution;
    private boolean sawServer;
    private boolean sawTests;

    /** Opens what the recording goes to. */
    interface Destination {
        OutputStream open() throws IOException;
    }

    /** The file must hold nothing yet. */
    public Recorder(Path file, RecordOptions options, Supervision supervision) {
        this(file, () -> Outputs.open(file), options, supervision);
    }

    /** The file is only named in messages. */
    Recorder(Path file, Destination destination, RecordOptions options, Supervision supervision) {
        this.supervision = supervision;
        this.destination = destination;
        this.file = file;
        this.options = options;
    }

    /** Starts measuring the JVM whose agent listens there. Closing the session removes the probes. */
    public AgentSession connect(Endpoint endpoint) {
        return AgentSession.start(endpoint, options.plan());
    }

    /** The same for a JVM that has been running. It only samples until {@link AgentSession#weave} is called. */
    public AgentSession attach(Endpoint endpoint) {
        return AgentSession.start(
                endpoint, options.plan().toBuilder().setGradual(true).build());
    }

    /** Returns when the JVM ends, the duration is over, or {@code stopped} says so. */
    public void record(AgentSession agent, BooleanSupplier stopped) {
        try {
            BatchConverter converter = begin(agent);
            Phases phases = new Phases(options);
            try {
                boolean runsOn = collectAll(agent, converter, phases, stopped);
                if (runsOn && !stopped.getAsBoolean() && converter.spread().isFlat() && wantsFlow()) {
                    countFlow(agent, converter);
                }
            } catch (TargetException gone) {
                lose(gone);
            }
            end(agent, converter, phases);
        } catch (UncheckedIOException e) {
            throw cannotWrite(e.getCause());
        }
    }

    private synchronized boolean wantsFlow() {
        return supervision.wantsFlow();
    }

    /** The recording is whole without these counts. */
    private void countFlow(AgentSession agent, BatchConverter converter) {
        try {
            write(FlowCount.of(agent, converter.spread().classes(FlowCount.MOST_CLASSES)));
        } catch (TargetException e) {
            synchronized (this) {
                warn("The flat profile's branches could not be counted. " + e.getMessage());
            }
        }
    }

    private synchronized void write(FlowCount flow) {
        flow.writeTo(Objects.requireNonNull(writer));
    }

    /** Returns whether the JVM runs on. */
    private boolean collectAll(AgentSession agent, BatchConverter converter, Phases phases, BooleanSupplier stopped) {
        long startNanos = options.duration() == null ? System.nanoTime() : originNanos;
        for (boolean first = true; ; first = false) {
            boolean mustCount = phases.mustStillCount();
            if (!first
                    && !stopped.getAsBoolean()
                    && phases.advance(Duration.ofNanos(System.nanoTime() - startNanos), agent::enter)) {
                // What ran while the code was being changed belongs to neither phase.
                Batch between = agent.collect();
                write(agent, between, converter, false);
                if (between.report().getLast()) {
                    return false;
                }
            }
            Duration wait = stopped.getAsBoolean() ? Duration.ZERO : mustCount ? BATCH : nextWait();
            // The agent answers early when its buffers fill, so only a batch without a wait is sure to reach the end.
            boolean leaving = wait.toMillis() == 0;
            Batch batch = agent.collect(wait, first, leaving);
            write(agent, batch, converter, phases.samplesTime());
            if (batch.report().getLast() || leaving) {
                return !batch.report().getLast();
            }
        }
    }

    private synchronized Duration nextWait() {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - originNanos);
        Duration limit = options.duration();
        Duration left = Stream.of(
                        BATCH,
                        limit == null ? null : limit.minus(elapsed),
                        supervision.left(new Supervision.Observed(elapsed, firstExecution, sawServer, sawTests)))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** Whether the duration has passed. It counts from the first JVM. */
    public synchronized boolean isOver() {
        return writer != null && nextWait().toMillis() == 0;
    }

    private synchronized BatchConverter begin(AgentSession agent) {
        String fallbackCause = agent.started().getFallbackCause();
        if (writer == null) {
            try {
                out = destination.open();
            } catch (IOException e) {
                throw cannotWrite(e);
            }
            Instant now = agent.isLocal() && !agent.started().getOnlySampling()
                    ? Instant.now()
                    : Instant.ofEpochMilli(agent.started().getNowEpochMillis());
            writer = new RecordingWriter(out, ChronoUnit.NANOS.between(Instant.EPOCH, now));
            originNanos = System.nanoTime();
        }
        List<Event> events = fallbackCause.isEmpty()
                ? List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK)
                : List.of(Event.CPU, Event.ALLOC, Event.LOCK);
        String noSamplerCause = agent.started().getNoSamplerCause();
        if (!noSamplerCause.isEmpty()) {
            warn("The recording has no stack samples: " + noSamplerCause + ".");
        } else if (options.measures().samplesCpu()) {
            (options.measures().sampled() ? events : List.of(Event.CPU)).forEach(writer::declare);
        }
        if (!fallbackCause.isEmpty()) {
            warn("async-profiler did not start (" + fallbackCause
                    + "), so Flight Recorder took the samples: there is no"
                    + " wall time, no native code, and no lock but monitors.");
        }
        sawTests |= TestSigns.areIn(agent.started());
        long start = jvms == 0 ? 0 : System.nanoTime() - originNanos;
        Measures measures = options.measures();
        Setup setup = new Setup(
                jvms++, measures.tick().toNanos(), measures.specification(), measures.unavailable(agent.started()));
        unavailable.putAll(setup.unavailable());
        writer.setup(setup);
        writer.flush(start);
        long hostNanos = agent.started().getNowNanos();
        return new BatchConverter(
                agent.code(), hostNanos, start, new MetricConverter(measures, setup, hostNanos - start), check);
    }

    private synchronized void write(AgentSession agent, Batch batch, BatchConverter converter, boolean samplesTime) {
        RecordingWriter open = Objects.requireNonNull(writer);
        if (batch.report().hasHost()) {
            Map<String, String> facts =
                    RecordedEnvironment.of(agent, batch.report().getHost(), options);
            open.describe(facts);
            if (options.measures().samplesCpu()
                    && DebugInfo.IMPRECISE.word().equals(facts.get(ProfileInfo.DEBUG_INFO))) {
                warn("The JVM runs without -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints, so samples in"
                        + " compiled code may name the wrong inlined method.");
            }
        }
        if (batch.report().getCountsLost()) {
            open.describe(Map.of(ProfileInfo.COUNTS_LOST, "true"));
        }
        if (batch.report().getSpansLost()) {
            open.describe(Map.of(ProfileInfo.SPANS_LOST, "true"));
        }
        if (batch.report().getWithheld()) {
            warn("The application withdrew its consent for part of the time, which is not in the recording.");
        }
        samples += converter.write(batch, open, samplesTime);
        sawServer |= converter.sawOnlyIdleServer();
        sawTests = sawTests || TestSigns.areIn(batch.report());
        if (firstExecution == null && converter.sawExecution()) {
            firstExecution = Duration.ofNanos(durationNanos);
        }
        durationNanos = Math.max(durationNanos, converter.reachedNanos());
        open.flush(durationNanos);
        if (batch.report().hasHost() && agent.isGradual()) {
            converter.writeEarly(batch, open);
        }
    }

    private synchronized void lose(TargetException cause) {
        lost = true;
        warn(cause.getMessage() + " Its last second or so is missing.");
    }

    private synchronized void end(AgentSession agent, BatchConverter converter, Phases phases) {
        converter.finish(Objects.requireNonNull(writer));
        if (options.flow() && !phases.hasCounted()) {
            warn("A JVM ended, or was left, before its branches were counted. With " + Setting.DURATION
                    + " that comes last.");
        }
        if (!phases.unavailable().isEmpty()) {
            warn("No graph will show "
                    + String.join(" or ", phases.unavailable().keySet()) + ", which could not be sampled: "
                    + phases.unavailable().values().iterator().next() + ".");
        }
        onlyIdleServers &= converter.sawOnlyIdleServer();
        if (agent.started().getOnlySampling()) {
            warn("The recording was stopped before its probes were in place. It has samples, and no use cases"
                    + " or counts.");
            writer.describe(Map.of(ProfileInfo.COUNTED, "false"));
            onlyIdleServers = false;
            useCasesSeen.addAll(options.useCaseMethods());
        }
        agent.losses().forEach(this::warn);
        List<Wire.Skipped> skipped = agent.skipped();
        if (!skipped.isEmpty()) {
            warn(skipped.size() + " classes or methods have no probes, such as "
                    + skipped.get(0).getName() + ": " + skipped.get(0).getWhy() + ".");
        }
        options.useCaseMethods().stream().filter(converter::sawUseCase).forEach(useCasesSeen::add);
    }

    private void warn(String sentence) {
        if (warnings.add(sentence) && writer != null) {
            writer.warn(sentence);
        }
    }

    /** Ends the file. Call it once every {@link #record} has returned. */
    public synchronized Outcome finish() {
        if (writer != null) {
            List<String> unseen = new ArrayList<>(options.useCaseMethods());
            unseen.removeAll(useCasesSeen);
            unseen.forEach(method -> warn("No call of " + method + " began during the recording. Check the name;"
                    + " it must be the class that has the method's code, with $ before a nested class."));
            if (onlyIdleServers) {
                warn(
                        "The program looks like a server, but Sonde saw no request. Send some while it records. If you did, Sonde does not know this server: name its handler with "
                                + Setting.USE_CASE + ".");
            }
            // A reader of the file finds these by itself, also if the file is cut short.
            warnings.addAll(check.verdict().warnings());
            if (jvms > 1) {
                warn("The command started " + jvms + " JVMs, and the recording holds them all.");
            }
            try {
                writer.finish();
            } catch (UncheckedIOException e) {
                throw cannotWrite(e.getCause());
            }
        }
        return new Outcome(jvms, durationNanos, samples, lost, List.copyOf(warnings), new TreeMap<>(unavailable));
    }

    @Override
    public synchronized void close() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private InputException cannotWrite(@Nullable IOException cause) {
        return new InputException("Cannot write " + file + " (" + cause + "). Check the folder and the free space.");
    }
}
