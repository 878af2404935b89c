package dev.sonde.record.agent;

import dev.sonde.common.TargetException;
import dev.sonde.profile.jfr.DamagedChunkException;
import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One plan running in one JVM. Any method may throw {@link TargetException}. */
public final class AgentSession implements AutoCloseable {
    /** Long enough to weave or restore tens of thousands of classes on a busy machine. */
    private static final Duration WEAVING_TIMEOUT = Duration.ofMinutes(5);

    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(30);

    /** At the default interval, a busy thread then has 50 samples. */
    private static final Duration FIRST_SAMPLES = Duration.ofMillis(500);

    /** Keeps the host's reading of class files, and its answer, short. */
    private static final int DESCRIBED_AT_ONCE = 500;

    private final Wire.Plan plan;
    private AgentLink channel;
    private Wire.Started started;
    private IncludedCode code;
    private SampleJoin join;
    private final Set<Wire.Skipped> skipped = new LinkedHashSet<>();
    private final Map<String, Long> losses = new TreeMap<>();
    private final UnchangedClasses unchanged = new UnchangedClasses();
    private final MonitorLines monitorLines = new MonitorLines();
    private boolean recompiles;

    /** Recompiled before the next batch, so that a failure cannot lose the one that showed them. */
    private List<String> hot = List.of();

    /** What was collected during the weaving, until the next batch takes it along. */
    private @Nullable Batch early;

    private AgentSession(AgentLink channel, Wire.Plan plan, Wire.Started started) {
        this.plan = plan;
        this.channel = channel;
        this.code = new IncludedCode(started.getMain(), plan.getIncludeList());
        this.join = new SampleJoin(plan, code, started);
        this.started = started;
    }

    /** Returns once every loaded class has its probes or, with a gradual plan, as soon as the sampler runs. */
    public static AgentSession start(Endpoint endpoint, Wire.Plan plan) {
        return start(Channel.open(endpoint), plan);
    }

    public static AgentSession start(AgentLink channel, Wire.Plan plan) {
        try {
            Wire.Reply reply = channel.ask(
                    Wire.Command.newBuilder().setStart(plan.toBuilder().setProtocol(Protocol.VERSION)),
                    WEAVING_TIMEOUT);
            return new AgentSession(channel, plan, reply.getStarted());
        } catch (TargetException e) {
            channel.close();
            throw e;
        }
    }

    /**
     * Has a gradual plan's probes put in, and begins its measurement, from which time {@link #started} then counts. If it
     * is stopped first, the session goes on with samples alone.
     */
    public void weave(Consumer<Wire.Weaving> progress, BooleanSupplier stopped) {
        if (!started.getOnlySampling()) {
            return;
        }
        long startNanos = System.nanoTime();
        Wire.Weaving state = null;
        while (!stopped.getAsBoolean()) {
            if (state == null || state.getExamined() < state.getLoaded()) {
                state = step(progress);
            } else if (early == null) {
                // Before any class is changed, since that sends hot code back to the interpreter.
                Duration left = FIRST_SAMPLES.minusNanos(System.nanoTime() - startNanos);
                boolean wait = !left.isNegative() && plan.getCpuIntervalNanos() > 0;
                early = receive(wait ? left : Duration.ZERO, true, false);
                recompiles = DebugInfo.of(early.report().getHost(), started) == DebugInfo.RECOMPILED;
            } else if (state.getChanged() < state.getChosen()) {
                state = step(progress);
            } else {
                recompile(unchanged.takeSampled(early.samples()));
                started = channel.ask(
                                Wire.Command.newBuilder().setBegin(Wire.Begin.getDefaultInstance()), WEAVING_TIMEOUT)
                        .getStarted();
                join = new SampleJoin(plan, code, started);
                Wire.Batch classes = Wire.Batch.newBuilder()
                        .addAllClasses(early.report().getClassesList())
                        .build();
                early = new Batch(classes, List.of(), early.samples());
                return;
            }
        }
    }

    private Wire.Weaving step(Consumer<Wire.Weaving> progress) {
        Wire.Weaving state = channel.ask(
                        Wire.Command.newBuilder().setWeave(Wire.Weave.getDefaultInstance()), WEAVING_TIMEOUT)
                .getWeaving();
        progress.accept(state);
        return state;
    }

    private void recompile(List<String> classNames) {
        if (recompiles && !classNames.isEmpty()) {
            Wire.Classes.Builder classes = Wire.Classes.newBuilder().addAllNames(classNames);
            channel.ask(Wire.Command.newBuilder().setRecompile(classes), WEAVING_TIMEOUT);
        }
    }

    /** Runs the same plan in a JVM that replaces this one. What was counted before keeps the earlier {@link IncludedCode}. */
    public void moveTo(Endpoint endpoint) {
        channel.close();
        AgentSession next = start(endpoint, plan);
        next.code.inherit(code);
        channel = next.channel;
        started = next.started;
        code = next.code;
        join = next.join;
    }

    /** Removes this plan's probes, and starts another on the same connection. Closing either session ends that one. */
    public AgentSession followedBy(Wire.Plan next) {
        channel.ask(Wire.Command.newBuilder().setStop(Wire.Stop.getDefaultInstance()), WEAVING_TIMEOUT);
        return start(channel, next);
    }

    /** Everything measured since the last call. */
    public Batch collect() {
        return collect(Duration.ZERO, false, false);
    }

    /** The same after the given wait, which the host's exit cuts short. The {@code last} one holds nothing back. */
    public Batch collect(Duration wait, boolean describeHost, boolean last) {
        Batch before = early;
        early = null;
        recompile(hot);
        Batch batch = receive(wait, describeHost, last);
        hot = last ? List.of() : unchanged.takeHot(batch.samples());
        countLostSamples(batch);
        if (before == null) {
            return batch;
        }
        countLostSamples(before);
        Wire.Batch.Builder report = batch.report().toBuilder()
                .addAllClasses(before.report().getClassesList())
                .setWithheld(batch.report().getWithheld() || before.report().getWithheld());
        return new Batch(
                report.build(),
                batch.spans(),
                Stream.concat(before.samples().stream(), batch.samples().stream())
                        .toList());
    }

    private Batch receive(Duration wait, boolean describeHost, boolean last) {
        Wire.Collect.Builder collect = Wire.Collect.newBuilder()
                .setWaitMillis(wait.toMillis())
                .setDescribeHost(describeHost)
                .setLast(last);
        Wire.Batch.Builder report =
                learn(channel.ask(Wire.Command.newBuilder().setCollect(collect), ANSWER_TIMEOUT.plus(wait)))
                        .toBuilder();
        describe(unchanged.takeUndescribed(report), report);
        Batch joined = joined(report.build());
        report = joined.report().toBuilder();
        describe(unchanged.takeUndescribed(joined.samples()), report);
        boolean mayAsk = channel.isOpen() && !report.getLast();
        List<AgentSample> samples =
                monitorLines.corrected(joined.samples(), names -> mayAsk ? findMonitors(names) : List.of());
        return new Batch(report.build(), joined.spans(), samples);
    }

    private List<Wire.MonitorLine> findMonitors(List<String> classNames) {
        Wire.Classes.Builder classes = Wire.Classes.newBuilder().addAllNames(classNames);
        try {
            return channel.ask(Wire.Command.newBuilder().setFindMonitors(classes), ANSWER_TIMEOUT)
                    .getMonitorLinesList();
        } catch (TargetException gone) {
            // The batch is whole without them, and the next command reports the loss of the JVM.
            return List.of();
        }
    }

    private Wire.Batch learn(Wire.Reply reply) {
        Wire.Batch batch = unpacked(reply.getBatch());
        batch.getClassesList().forEach(code::add);
        batch.getClassesList().forEach(unchanged::add);
        skipped.addAll(batch.getSkippedList());
        batch.getLossesMap().forEach((cause, count) -> losses.merge(cause, count, Long::sum));
        return batch;
    }

    /** The answers may also bring classes that have loaded since, so they join the report. */
    private void describe(List<String> classNames, Wire.Batch.Builder report) {
        try {
            for (int from = 0; from < classNames.size() && !report.getLast(); from += DESCRIBED_AT_ONCE) {
                Wire.Classes.Builder some = Wire.Classes.newBuilder()
                        .addAllNames(classNames.subList(from, Math.min(classNames.size(), from + DESCRIBED_AT_ONCE)));
                report.addAllClasses(learn(channel.ask(Wire.Command.newBuilder().setDescribe(some), ANSWER_TIMEOUT))
                        .getClassesList());
            }
        } catch (TargetException gone) {
            // The batch is whole without their source files, and the next command reports the loss of the JVM.
        }
    }

    private void countLostSamples(Batch joined) {
        String cause = joined.report().getSamplesLostCause();
        if (!cause.isEmpty()) {
            losses.merge(
                    "stretches of time lack their samples, since " + cause
                            + ". What ran in them is left out, so that the cost of each execution stays right",
                    1L,
                    Long::sum);
        }
    }

    private Batch joined(Wire.Batch batch) {
        List<Span> spans = Span.of(batch);
        try {
            return new Batch(batch, spans, join.samples(batch, spans));
        } catch (DamagedChunkException e) {
            // The sampler ignores a write that fails, as on a disk that was full for a moment.
            Wire.Batch without = batch.toBuilder()
                    .clearJfr()
                    .setSamplesLostCause("the sampler's file was damaged")
                    .build();
            return new Batch(without, spans, List.of());
        }
    }

    private static Wire.Batch unpacked(Wire.Batch batch) {
        try {
            return PackedBatch.unpacked(batch);
        } catch (IOException e) {
            throw new TargetException("The agent's data are damaged (" + e.getMessage() + ").");
        }
    }

    /** Returns why the phase's event cannot be sampled, or an empty text once the phase has begun. */
    public String enter(Wire.Phase phase) {
        return channel.ask(Wire.Command.newBuilder().setPhase(phase), WEAVING_TIMEOUT)
                .getNoEventCause();
    }

    /** What ran outside all executions since the last mark. The given threads are left out until the next. */
    public Wire.Execution mark(Collection<Long> ignoredThreads) {
        Wire.Mark.Builder mark = Wire.Mark.newBuilder().addAllIgnoreThreads(ignoredThreads);
        return channel.ask(Wire.Command.newBuilder().setMark(mark), ANSWER_TIMEOUT)
                .getWindow();
    }

    /** The stacks of the threads that work for a request, or with 0 of all platform threads. */
    public List<Wire.ThreadStack> stacks(long request) {
        Wire.Dump.Builder dump = Wire.Dump.newBuilder().setRequest(request);
        return channel.ask(Wire.Command.newBuilder().setDump(dump), ANSWER_TIMEOUT)
                .getThreadsList();
    }

    /** Whether it sampled a running JVM while the probes went in. The first batch has those samples. */
    public boolean isGradual() {
        return plan.getGradual();
    }

    /** Whether the JVM is known to run on this machine. */
    public boolean isLocal() {
        return channel.isLocal();
    }

    public Wire.Plan plan() {
        return plan;
    }

    public Wire.Started started() {
        return started;
    }

    /** The included classes, as of the last collection. */
    public IncludedCode code() {
        return code;
    }

    /** The classes and methods that have no probes, though the plan includes them. */
    public List<Wire.Skipped> skipped() {
        return List.copyOf(skipped);
    }

    /** A sentence for each kind of measurement that was lost. */
    public List<String> losses() {
        List<String> sentences = new ArrayList<>();
        losses.forEach((cause, count) -> sentences.add(count + " " + cause + "."));
        sentences.addAll(join.warnings());
        return sentences;
    }

    /** Leaves without waiting for the probes to be removed, for a JVM that is about to be ended. */
    public void abandon() {
        channel.close();
    }

    /** Removes every probe. */
    @Override
    public void close() {
        try (AgentLink last = channel) {
            if (last.isOpen()) {
                last.ask(Wire.Command.newBuilder().setStop(Wire.Stop.getDefaultInstance()), WEAVING_TIMEOUT);
            }
        } catch (TargetException gone) {
            // An agent that loses its tool removes its probes by itself.
        }
    }
}
