package dev.sonde.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.recording.RecordingReader;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.record.agent.Batch;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.record.agent.Span;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A recording of batches that are made by hand, each a second long. Times are milliseconds from the batch's start. */
final class MadeBatches {
    static final long MS = 1_000_000;
    static final String WORK = "app.Handler.work";

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final RecordingWriter writer = new RecordingWriter(file, 0);
    private final PartialUseCases check = new PartialUseCases();
    private final List<String> names = new ArrayList<>();
    private final List<String> threads = new ArrayList<>();
    private final Map<String, Wire.UseCase.Builder> useCases = new TreeMap<>();
    private final List<Span> spans = new ArrayList<>();
    private final List<AgentSample> samples = new ArrayList<>();
    final Wire.Batch.Builder report = Wire.Batch.newBuilder();
    final BatchConverter converter;
    private long startNanos;
    private long serial;

    MadeBatches() {
        IncludedCode code = new IncludedCode("app.Main", List.of());
        code.add(Wire.WovenClass.newBuilder().setName("app.Handler").build());
        Setup setup = new Setup(0, 100 * MS, "", Map.of());
        converter = new BatchConverter(
                code, 0, 0, new MetricConverter(Measures.of(List.of(), Measures.DEFAULT_TICK), setup, 0), check);
    }

    private static long idIn(List<String> known, String name) {
        if (!known.contains(name)) {
            known.add(name);
        }
        return known.indexOf(name) + 1L;
    }

    Wire.UseCase.Builder useCase(String name) {
        return useCases.computeIfAbsent(
                name,
                absent -> Wire.UseCase.newBuilder().setOwner(idIn(names, name)).setName(name));
    }

    /** Requests that begin in this batch and are answered with a 200. Returns the owner of a new one among them. */
    long answered(String name, long count, long millis) {
        Wire.UseCase.Builder useCase = useCase(name);
        useCase.setBegun(useCase.getBegun() + count)
                .addLatencyNanos(millis * MS)
                .addExecutions(count);
        long all =
                useCase.getExecutionsList().stream().mapToLong(Long::longValue).sum();
        useCase.clearStatusClasses().addAllStatusClasses(List.of(0L, 0L, all));
        return ++serial << Protocol.USE_CASE_BITS | useCase.getOwner();
    }

    void span(String thread, long owner, int depth, long from, long until) {
        spans.add(new Span(idIn(threads, thread), owner, startNanos + from * MS, startNanos + until * MS, depth, 0));
    }

    void runs(String thread, long owner, int depth, long millis, String... frames) {
        sample(Event.CPU, thread, new AgentSample.Attribution(owner, depth), millis, frames);
    }

    void waits(String thread, long owner, int depth, long millis, String... frames) {
        sample(Event.WALL, thread, new AgentSample.Attribution(owner, depth), millis, frames);
    }

    /** The outermost frame comes first. */
    private void sample(
            Event event, String thread, AgentSample.Attribution attribution, long millis, String... frames) {
        List<Frame> stack = new ArrayList<>();
        for (String frame : frames) {
            int dot = frame.lastIndexOf('.');
            stack.add(
                    0,
                    new Frame(
                            new Method(frame.substring(0, dot), frame.substring(dot + 1), "()V"),
                            1,
                            0,
                            FrameType.JAVA));
        }
        samples.add(new AgentSample(
                event,
                new Stack(stack),
                idIn(threads, thread),
                thread,
                startNanos,
                1,
                millis * MS,
                event.equals(Event.CPU) ? AgentSample.State.RUNNING : AgentSample.State.WAITING,
                attribution));
    }

    /** The thread had no processor for so long in a tick. */
    void starves(String thread, long from, long until, long millis) {
        report.addTracks(Wire.Track.newBuilder()
                .setMetric("os.runqueue.wait")
                .setThread(idIn(threads, thread))
                .setStartNanos(startNanos + from * MS)
                .addLengthNanos((until - from) * MS)
                .addValues((double) (millis * MS)));
    }

    void calls(long owner, Event kind, long count, long millis) {
        report.addOutcalls(Wire.Outcall.newBuilder()
                .setOwner(Protocol.useCaseOf(owner))
                .setHttp(kind.equals(Event.HTTP))
                .setText("a")
                .setCalls(count)
                .setNanos(millis * MS));
    }

    /** Ends the batch. */
    void next() {
        startNanos += 1000 * MS;
        useCases.values().forEach(report::addUseCases);
        converter.write(
                new Batch(report.setNowNanos(startNanos).build(), List.copyOf(spans), List.copyOf(samples)),
                writer,
                true);
        writer.flush(startNanos);
        report.clear();
        useCases.clear();
        spans.clear();
        samples.clear();
    }

    void repeat(int batches, Runnable each) {
        for (int i = 0; i < batches; i++) {
            each.run();
            next();
        }
    }

    /** Ends the recording, and reads it. */
    ProfileInfo read(ProfileSink sink) throws IOException {
        converter.finish(writer);
        writer.finish();
        ProfileInfo info = RecordingReader.read(new ByteArrayInputStream(file.toByteArray()), "made", sink);
        assertThat(info.warnings())
                .as("what the recorder says as it ends")
                .isEqualTo(check.verdict().warnings());
        return info;
    }
}
