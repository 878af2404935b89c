package dev.sonde.record;

import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.recording.Latencies;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.profile.scope.CpuSpread;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.record.agent.ProbeFrames;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns one JVM's batches into the profile model, on the recording's clock. */
final class BatchConverter {
    private final IncludedCode code;
    private final MetricConverter metrics;
    private final LatencyConverter latencies;
    private final CpuSpread spread = new CpuSpread();
    private final CpuSpread spreadOutside = new CpuSpread();
    private final ThreadPools pools = new ThreadPools();
    private final OutcomeConverter outcomes;

    /** The host's clock at the recording's time 0. */
    private final long originNanos;

    private final long startNanos;
    private final Map<Long, String> useCases = new HashMap<>();
    private final Set<String> classesSeen = new HashSet<>();
    private final Set<String> applicationClasses = new HashSet<>();
    private long reachedNanos;

    /** Whether the agent says when executions begin, and so follows requests until their answers. */
    private boolean wholeRequests;

    private boolean sawExecution;
    private boolean sawServer;

    /** The JVM's clock read {@code hostNanos} when the recording's read {@code startNanos}. */
    BatchConverter(IncludedCode code, long hostNanos, long startNanos, MetricConverter metrics, PartialUseCases check) {
        this.code = code;
        this.metrics = metrics;
        this.outcomes = new OutcomeConverter(check, pools);
        this.originNanos = hostNanos - startNanos;
        this.startNanos = startNanos;
        this.reachedNanos = startNanos;
        this.latencies = new LatencyConverter(this::useCaseOf, originNanos);
    }

    long reachedNanos() {
        return reachedNanos;
    }

    private String useCaseOf(long owner) {
        return useCases.getOrDefault(Protocol.useCaseOf(owner), "");
    }

    /** Writes what was held back for a batch that will not come. */
    void finish(RecordingWriter writer) {
        latencies.flush(writer);
    }

    boolean sawExecution() {
        return sawExecution;
    }

    /** Of the executions or, until there are any, of the whole program. */
    CpuSpread spread() {
        return sawExecution ? spread : spreadOutside;
    }

    private void addToSpread(AgentSample sample) {
        CpuSpread of = sample.owner() == 0 ? spreadOutside : spread;
        if (sample.event().equals(Event.CPU)) {
            of.running(ProbeFrames.cutFrom(sample.stack()), sample.count(), (double) sample.value(), code.scope());
        } else if (sample.owner() != 0 && sample.state() != AgentSample.State.RUNNING) {
            of.waiting((double) sample.value());
        }
    }

    boolean sawOnlyIdleServer() {
        return sawServer && !sawExecution;
    }

    boolean sawUseCase(String name) {
        return useCases.containsValue(name);
    }

    /**
     * Writes one batch, and returns its number of samples. {@code samplesTime} is false for a batch in which branches
     * were counted or the kernel's counters sampled; its times are distorted, and are left out.
     */
    long write(Batch batch, RecordingWriter writer, boolean samplesTime) {
        Wire.Batch report = batch.report();
        long from = reachedNanos;
        long until = report.getNowNanos() - originNanos;
        reachedNanos = until;
        for (Wire.WovenClass woven : report.getClassesList()) {
            Method ofClass = Method.ofJava(woven.getName(), "", "");
            if (code.scope().isApplication(ofClass) && applicationClasses.add(ofClass.owner())) {
                writer.applicationClass(ofClass.owner());
            }
        }
        wholeRequests |= report.getUseCasesList().stream().anyMatch(useCase -> useCase.getBegun() > 0);
        sawExecution |= report.getWithheld()
                || report.getUseCasesList().stream()
                        .anyMatch(useCase -> useCase.getBegun() + useCase.getExecutionsCount() > 0);
        if (!report.getSamplesLostCause().isEmpty()) {
            // Executions without their samples would look cheaper than they were.
            report.getUseCasesList().forEach(useCase -> useCases.put(useCase.getOwner(), useCase.getName()));
            writeOutcomes(report, List.of(), from, writer);
            metrics.write(report, writer);
            return 0;
        }
        for (Wire.UseCase useCase : report.getUseCasesList()) {
            String name = useCase.getName();
            useCases.put(useCase.getOwner(), name);
            if (samplesTime && useCase.getExecutionsCount() > 0) {
                writer.operations(new Operations(
                        name, from, until, Latencies.of(useCase.getLatencyNanosList(), useCase.getExecutionsList())));
            }
            for (int i = 0; i < useCase.getMethodsCount(); i++) {
                BranchCount counter = code.counter(useCase.getMethods(i));
                if (counter == null) {
                    writer.calls(new Calls(code.method(useCase.getMethods(i)), name, from, until, useCase.getCalls(i)));
                } else if (!samplesTime) {
                    // Outside the counting phase, branch counts are dropped. A call that began with counters keeps them
                    // until it returns, and would outweigh all others.
                    writeClassOnce(counter.method(), writer);
                    writer.branches(counter.times(useCase.getCalls(i)));
                }
            }
        }
        report.getCountersMap().forEach((name, amount) -> writer.mark(new Mark.Count(name, until, amount)));
        for (Wire.Happening one : report.getHappeningsList()) {
            long time = Math.max(startNanos, one.getTimeNanos() - originNanos);
            writer.mark(new Mark.Happening(one.getName(), time, one.getThread(), one.getAttributesMap()));
        }
        List<AgentSample> samples = batch.samples().stream()
                .filter(sample -> !isBeforeStart(sample)
                        && concernsTheHost(sample)
                        && (samplesTime || sample.event().unit().equals(Event.SAMPLES.unit())))
                .toList();
        for (AgentSample sample : samples) {
            long time = Math.max(startNanos, sample.timeNanos() - originNanos);
            writer.sample(converted(sample, useCaseOf(sample.owner()), time, writer));
        }
        if (samplesTime) {
            report.getOutcallsList().forEach(outcall -> write(outcall, from, until, writer));
            RepeatsConverter.of(report, this::useCaseOf, from, until).forEach(writer::repeats);
            samples.forEach(this::addToSpread);
            latencies.write(batch, samples, from, until, wholeRequests, writer);
        }
        writeOutcomes(report, samples, from, writer);
        sawServer = sawServer || (!sawExecution && ServerSigns.areIn(report, samples));
        metrics.write(report, writer);
        if (samplesTime && !report.getWithheld()) {
            metrics.write(samples, from, until, writer);
        }
        return samples.stream().mapToLong(AgentSample::count).sum();
    }

    /** Writes what an attach sampled before the recording's start. The first batch brings all of it. */
    void writeEarly(Batch first, RecordingWriter writer) {
        List<AgentSample> early = first.samples().stream()
                .filter(sample -> isBeforeStart(sample) && concernsTheHost(sample))
                .toList();
        early.stream()
                .mapToLong(AgentSample::timeNanos)
                .min()
                .ifPresent(firstNanos -> writer.early(
                        originNanos - firstNanos,
                        early.stream()
                                .map(sample -> converted(sample, "", sample.timeNanos() - firstNanos, writer))
                                .toList()));
    }

    private void writeOutcomes(Wire.Batch report, List<AgentSample> samples, long from, RecordingWriter writer) {
        pools.learn(report, samples);
        if (wholeRequests) {
            // Without its spans, a use case's own work would pass for unowned.
            outcomes.write(
                    report, report.getSpansLost() ? List.of() : samples, code.scope(), from, reachedNanos, writer);
        }
    }

    private boolean isBeforeStart(AgentSample sample) {
        return sample.timeNanos() + sample.spanNanos() - originNanos < startNanos;
    }

    /** Leaves out the agent's own threads and allocations, and the idle time of the JVM's threads. */
    private static boolean concernsTheHost(AgentSample sample) {
        return !sample.threadName().startsWith("sonde-")
                && !sample.threadName().startsWith("JFR ")
                && !(sample.event().equals(Event.ALLOC) && isInProbe(sample))
                && !(sample.event().equals(Event.WALL) && isNative(sample));
    }

    private static boolean isInProbe(AgentSample sample) {
        return !ProbeFrames.cutFrom(sample.stack()).equals(sample.stack());
    }

    private static boolean isNative(AgentSample sample) {
        return sample.stack().frames().stream()
                .allMatch(frame -> frame.method().owner().isEmpty());
    }

    private void writeClassOnce(Method method, RecordingWriter writer) {
        if (classesSeen.add(method.owner())) {
            if (!code.file(method).isEmpty()) {
                writer.sourceFile(method.owner(), code.file(method));
            }
            code.classFile(method).ifPresent(content -> writer.classFile(method.owner(), content));
        }
    }

    private void write(Wire.Outcall calls, long from, long until, RecordingWriter writer) {
        Outcall outcall = code.outcall(calls);
        Frame site = outcall.site();
        if (site != null
                && !calls.getSourceFile().isEmpty()
                && code.file(site.method()).isEmpty()) {
            writer.sourceFile(site.method().owner(), calls.getSourceFile());
        } else if (site != null) {
            writeClassOnce(site.method(), writer);
        }
        writer.sample(new Sample(
                outcall.event(),
                outcall.stack(),
                "",
                useCaseOf(calls.getOwner()),
                from,
                until - from,
                calls.getCalls(),
                (double) calls.getNanos()));
    }

    /** Also writes the classes of its stack that are new. */
    private Sample converted(AgentSample sample, String useCase, long timeNanos, RecordingWriter writer) {
        Stack stack = ProbeFrames.cutFrom(sample.stack());
        stack.frames().forEach(frame -> writeClassOnce(frame.method(), writer));
        return new Sample(
                sample.event(),
                stack,
                sample.threadName(),
                useCase,
                timeNanos,
                sample.spanNanos(),
                sample.count(),
                (double) sample.value());
    }
}
