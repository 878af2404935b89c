package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.sample.Chunks;
import dev.sonde.agent.track.Tracker;
import dev.sonde.agent.weave.Weaver;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers samples, spans and counts into one upload after another. */
final class UploadAssembler {
    private final FleetOptions options;
    private final Instrumentation instrumentation;
    private final Tracker tracker;
    private final Weaver weaver;
    private final ProbedCode code;
    private final Executions executions;
    /** An agent that starts with the JVM does so on that thread. */
    @SuppressWarnings("deprecation") // Its successor came after JDK 17.
    private final long mainThread = Thread.currentThread().getId();

    private @Nullable Samples samples;
    private boolean samplerFailed;
    private PendingUpload pending;
    private final SampleGaps gaps = new SampleGaps(System.nanoTime());
    private final HeapBudget budget;

    /** Whether the last drain lacked the note of some withdrawal. A sample may come one drain after its span. */
    private boolean withdrawalLost;

    UploadAssembler(
            FleetOptions options,
            Instrumentation instrumentation,
            Tracker tracker,
            Weaver weaver,
            ProbedCode code,
            Executions executions,
            HeapBudget budget) {
        this.budget = budget;
        this.options = options;
        this.instrumentation = instrumentation;
        this.tracker = tracker;
        this.weaver = weaver;
        this.code = code;
        this.executions = executions;
        this.pending = newReport();
    }

    private PendingUpload newReport() {
        return new PendingUpload(code, weaver::includes, budget.part(100));
    }

    PendingUpload pending() {
        return pending;
    }

    /** Samples at that interval from now on, or with 0 not at all. */
    void sampleEvery(long intervalNanos, boolean outside) throws IOException {
        if (samples != null && samples.intervalNanos != intervalNanos) {
            drain(outside, false);
            stopSampling();
        }
        if (samples == null && intervalNanos > 0 && !samplerFailed) {
            samplerFailed = true;
            samples = new Samples(intervalNanos, mainThread, instrumentation);
            samplerFailed = false;
        }
    }

    boolean samplesAreDue(boolean calm) {
        return samples != null && samples.isDue(calm);
    }

    void stopSampling() throws IOException {
        Samples running = samples;
        samples = null;
        if (running != null) {
            running.close();
        }
    }

    /** {@code outside} says whether there was consent for work outside use cases, all the time since the last drain. */
    void drain(boolean outside, boolean last) throws IOException {
        drain(outside, last, true);
    }

    /** The same between two uploads, when statements and outbound calls can go on adding up. */
    void drainSamples(boolean outside) throws IOException {
        drain(outside, false, false);
    }

    private void drain(boolean outside, boolean last, boolean allOutcalls) throws IOException {
        Chunks chunks = samples == null ? Chunks.NONE : samples.drain(last);
        // The cause may name the host's folders.
        pending.lose(
                "stretches of a few seconds lack samples, since the disk, the heap or file descriptors were short",
                chunks.gap().isEmpty() ? 0 : 1);
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        tracker.drainTo(batch, allOutcalls);
        long drainedNanos = System.nanoTime();
        weaver.drainTo(batch);
        // The first ending is an exception, which may name the host's classes. The second is true only of a recording.
        batch.getLossesMap()
                .forEach((what, count) -> pending.lose(what.split(", as with |; their samples", 2)[0], count));
        pending.lose(
                "methods or classes have no probe, since they are too large or could not be changed",
                batch.getSkippedCount());
        Map<Long, Group> byId = new HashMap<>();
        executions.groups.all().forEach(group -> byId.put((long) group.id, group));
        for (Wire.Outcall outcall : batch.getOutcallsList()) {
            Group group = byId.get(outcall.getOwner());
            if (group != null && (outside || outcall.getOwner() != 0)) {
                pending.addOutcall(group, outcall);
            }
        }
        Set<Long> withdrawn = executions.takeWithdrawn();
        boolean lostEarlier = withdrawalLost;
        withdrawalLost = executions.withdrawalLost.getAndSet(false);
        // Time in which no sampler is wanted, as before consent is given, is no gap.
        boolean sampled = !samplerFailed && chunks.gap().isEmpty();
        if (withdrawalLost || lostEarlier) {
            sampled = false;
            pending.lose(
                    "stretches of a few seconds lack samples, since very many executions withdrew their consent", 1);
            chunks = Chunks.NONE;
        }
        try {
            if (sampled) {
                executions.coverage.add(
                        batch, byId, samples == null ? drainedNanos : samples.startedNanos, drainedNanos);
            } else {
                executions.coverage.skip(byId, drainedNanos);
            }
            if (samples != null) {
                samples.join(chunks, batch.build(), executions, withdrawn, outside, pending);
            }
        } catch (IOException | RuntimeException e) {
            sampled = false;
            startOver();
        } finally {
            gaps.drained(sampled, System.nanoTime());
        }
    }

    /** For a chunk that cannot be parsed. The next tick starts another. */
    private void startOver() throws IOException {
        pending.lose("uploads lack samples, since the sampler's file could not be read", 1);
        stopSampling();
    }

    /** Drops all that has been gathered. */
    void discard() throws IOException {
        stopSampling();
        drain(false, false);
        take();
        executions.groups.all().forEach(group -> group.times.clear());
    }

    /** What has been drained and folded so far. */
    FleetWire.Upload.Builder take() {
        PendingUpload finished = pending;
        pending = newReport();
        finished.lose(
                "uploads have no samples, since neither async-profiler nor Flight Recorder started",
                samplerFailed ? 1 : 0);
        finished.lose(
                "uploads may have {id} in place of a route's own words" + PendingUpload.FULL,
                executions.words.isFull() ? 1 : 0);
        // What kept it from starting may have passed.
        samplerFailed = false;
        FleetWire.Upload.Builder upload = finished.finish(
                executions.groups, name -> options.useCases().contains(name) || tracker.isEntryMethod(name));
        gaps.makeUpIn(upload);
        return upload;
    }
}
