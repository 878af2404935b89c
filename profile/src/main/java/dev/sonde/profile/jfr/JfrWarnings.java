package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.profile.Stack;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The warnings about what a recording's figures leave out or rest on: one sentence of each kind, however many chunks. */
final class JfrWarnings {
    private final boolean bySonde;
    private final Map<String, String> byKind = new LinkedHashMap<>();
    private long cutSamples;
    private int cutDepth = Integer.MAX_VALUE;
    private boolean cutByAsyncProfiler;
    private long lostSamples;
    private long unweighedAllocations;

    JfrWarnings(boolean bySonde) {
        this.bySonde = bySonde;
    }

    void damaged(long offset, long size) {
        byKind.putIfAbsent(
                "damaged",
                "A chunk has an event of impossible size at its byte " + offset + " of " + size
                        + ". The events after it in that chunk are left out.");
    }

    void assumed(Event event, String source, long nanos) {
        byKind.putIfAbsent(
                "assumed " + event.name(),
                "The recording does not give the interval of its " + (event.equals(Event.CPU) ? "CPU" : event.name())
                        + " samples, so " + source + millis(nanos)
                        + " is assumed. Shares are right, but times may not be.");
    }

    void notCpuTime() {
        byKind.putIfAbsent(
                "not CPU time",
                "Flight Recorder's cpu figures are the time that threads spent in Java code, running or waiting for a"
                        + " processor. They are above the CPU time on a busy machine, and below it with native code"
                        + " or more than five busy threads. For CPU time, "
                        + (bySonde
                                ? "let async-profiler load; sonde doctor tells why it does not."
                                : "use sonde record, or enable jdk.CPUTimeSample (JDK 25 on Linux)."));
    }

    void runnableTime() {
        byKind.putIfAbsent(
                "runnable time",
                "async-profiler had no CPU timer, so its cpu figures include the time that threads waited for a"
                        + " processor. For CPU time, record with its option event=itimer.");
    }

    void unknownTick(long intervalNanos) {
        byKind.putIfAbsent(
                "tick",
                "The CPU timer was set to " + millis(intervalNanos) + " but fires at most once in a tick of the"
                        + " kernel, whose length the samples do not show. Shares are right, but times may be too low."
                        + " Record with perf events, or at an interval of 25 ms.");
    }

    void burstsMissed(long tickNanos) {
        byKind.putIfAbsent(
                "bursts",
                "The CPU timer's interval is close to the kernel's tick of " + millis(tickNanos)
                        + ", so threads that run in short bursts read up to 37% too low. Record with perf events, or"
                        + " at an interval of 25 ms.");
    }

    void signalsMerged() {
        byKind.putIfAbsent(
                "itimer",
                "async-profiler's itimer loses samples when several threads run at once, so CPU times may be too low."
                        + " Record with its option event=cpu.");
    }

    void wallSamplesMissing() {
        byKind.putIfAbsent(
                "wall",
                "Some threads have fewer wall samples than the interval implies, so their times are too low unless"
                        + " the sampler was told to skip them. On a busy machine, record at a longer interval.");
    }

    void rateLimited() {
        byKind.putIfAbsent(
                "ratelimit",
                "async-profiler drops the samples above its ratelimit uncounted, so totals may be too low. Record"
                        + " without that option.");
    }

    void dataLost() {
        byKind.putIfAbsent(
                "data loss",
                "Flight Recorder dropped events because its buffers were full, so totals may be too low. Raise"
                        + " memorysize in -XX:FlightRecorderOptions.");
    }

    void shortWaitsLeftOut(long thresholdNanos) {
        byKind.putIfAbsent(
                "threshold",
                "The lock figures leave out every wait shorter than " + millis(thresholdNanos)
                        + ", the recording's threshold."
                        + (bySonde ? "" : " sonde record samples waits of any length."));
    }

    /** Takes a stack that ends in the mark of a cut. */
    void cut(Stack stack, long samples, boolean byAsyncProfiler) {
        cutSamples += samples;
        cutDepth = Math.min(cutDepth, stack.frames().size() - 1);
        cutByAsyncProfiler = byAsyncProfiler;
    }

    void lost(long samples) {
        lostSamples += samples;
    }

    void unweighedAllocation() {
        unweighedAllocations++;
    }

    List<String> sentences() {
        List<String> all = new ArrayList<>(byKind.values());
        if (cutSamples > 0) {
            all.add("The stacks of " + cutSamples + " samples were cut at " + cutDepth + " frames and start at"
                    + " [truncated], so their outer callers read too low. " + depthRemedy());
        }
        if (lostSamples > 0) {
            all.add("Flight Recorder lost " + lostSamples + " CPU samples, whose time is shown as [lost]. A longer"
                    + " throttle period for jdk.CPUTimeSample loses fewer.");
        }
        if (unweighedAllocations > 0) {
            all.add("The first allocation samples of " + unweighedAllocations + " threads have no weight, since they"
                    + " may hold bytes from before the recording. Enable jdk.ThreadAllocationStatistics to keep them.");
        }
        return all;
    }

    private String depthRemedy() {
        if (!cutByAsyncProfiler) {
            return "Start the JVM with -XX:FlightRecorderOptions:stackdepth=2048.";
        }
        return bySonde
                ? "Go by methods' own figures and by use cases, which are whole."
                : "Raise async-profiler's option jstackdepth.";
    }

    private static String millis(long nanos) {
        return BigDecimal.valueOf(nanos / 1000, 3).stripTrailingZeros().toPlainString() + " ms";
    }
}
