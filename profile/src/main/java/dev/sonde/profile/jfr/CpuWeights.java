package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Finds the time that a chunk's CPU samples stand for, which is not always the interval that was asked for. */
final class CpuWeights {
    private static final long MILLISECOND = 1_000_000;
    private static final long JDK_DEFAULT_NANOS = 20 * MILLISECOND;
    private static final long LONGEST_TICK_NANOS = 10 * MILLISECOND;

    /** Figures are held to an accuracy of 15%, so anything above this share counts as all. */
    private static final double NEARLY_ALL = 0.85;

    private final SamplerSettings settings;
    private final JfrWarnings caveats;
    private SampleIntervals jdkGaps = new SampleIntervals();
    private SampleIntervals timerGaps = new SampleIntervals();
    private double cpuTimeNanos;

    CpuWeights(SamplerSettings settings, JfrWarnings caveats) {
        this.settings = settings;
        this.caveats = caveats;
    }

    /** Another recording begins, perhaps of another machine. */
    void forget(boolean asyncProfiler) {
        if (asyncProfiler) {
            timerGaps = new SampleIntervals();
        } else {
            jdkGaps = new SampleIntervals();
        }
    }

    /**
     * The time of one of the JDK's {@code jdk.ExecutionSample} events. Its sampler cuts the period to whole
     * milliseconds.
     */
    double ofJdk(Chunk chunk) {
        caveats.notCpuTime();
        long known = settings.known.cpuNanos();
        if (settings.jdkPeriodNanos() > 0) {
            return (double) wholeMillis(settings.jdkPeriodNanos());
        }
        long period = known > 0 ? wholeMillis(known) : JDK_DEFAULT_NANOS;
        jdkGaps.add(chunk);
        long spacing = jdkGaps.shortNanos();
        // Samples that come clearly more often refute the period. Rarer ones do not, since threads may have waited.
        if (spacing > 0 && (double) spacing < 0.8 * (double) period) {
            period = wholeMillis(spacing + MILLISECOND / 4);
            caveats.assumed(Event.CPU, "their spacing of ", period);
        } else if (known == 0) {
            caveats.assumed(Event.CPU, "the sampler's default of ", period);
        }
        return (double) period;
    }

    private static long wholeMillis(long nanos) {
        return Math.max(1, nanos / MILLISECOND) * MILLISECOND;
    }

    /** The time of a lost {@code jdk.CPUTimeSample}: the mean of those that were kept, or 0 if there has been none. */
    double ofLost(Chunk chunk) {
        LongSummaryStatistics periods = new LongSummaryStatistics();
        chunk.walk(type -> type.name.equals(ChunkSamples.CPU_TIME)
                ? () -> periods.accept(chunk.header.nanos(type.number("samplingPeriod")))
                : null);
        cpuTimeNanos = periods.getCount() > 0 ? periods.getAverage() : cpuTimeNanos;
        return cpuTimeNanos;
    }

    /** The time of one of async-profiler's CPU samples. */
    double ofAsync(Chunk chunk) {
        long interval = settings.asyncInterval(Event.CPU);
        return switch (settings.asyncEngine()) {
            case "ctimer" -> {
                long known = settings.known.timerSampleNanos();
                yield (double) (known > 0 ? known : ofTimer(chunk, interval));
            }
            case "itimer" -> {
                long nanos = ofTimer(chunk, interval);
                warnOfMergedSignals(chunk);
                yield (double) nanos;
            }
            case "wall" -> {
                caveats.runnableTime();
                yield (double) interval;
            }
            default -> (double) interval;
        };
    }

    /**
     * The kernel looks at a CPU timer only in its ticks, and sends one signal however many intervals have passed. So a
     * sample stands for a tick at least. A thread that runs in short bursts may also pass several intervals between the
     * ticks that find it running, and then has only {@code 1 - exp(-interval / tick)} of the samples that are due.
     */
    private long ofTimer(Chunk chunk, long interval) {
        timerGaps.add(chunk);
        long tick = timerGaps.tickNanos();
        if (tick == 0) {
            if (interval < LONGEST_TICK_NANOS) {
                caveats.unknownTick(interval);
            }
            return interval;
        }
        long nanos = Math.max(interval, tick);
        double burstsRead = -Math.expm1((double) -interval / (double) tick) * (double) nanos / (double) interval;
        if (burstsRead < NEARLY_ALL && !timerGaps.mostlyWithin(tick)) {
            caveats.burstsMissed(tick);
        }
        return nanos;
    }

    /**
     * An itimer serves the whole process, and signals that are due in one tick merge. So samples of several threads that
     * come in nearly every tick may stand for any amount more.
     */
    private void warnOfMergedSignals(Chunk chunk) {
        Map<Long, Long> byThread = new HashMap<>();
        chunk.walk(type -> type.name.equals("jdk.ExecutionSample")
                ? () -> byThread.merge(type.number("sampledThread"), 1L, Long::sum)
                : null);
        LongSummaryStatistics samples =
                byThread.values().stream().mapToLong(Long::longValue).summaryStatistics();
        long tick = timerGaps.tickNanos();
        if (tick > 0
                && (double) (samples.getSum() * tick) > NEARLY_ALL * (double) chunk.header.durationNanos()
                && (double) samples.getMax() < NEARLY_ALL * (double) samples.getSum()) {
            caveats.signalsMerged();
        }
    }
}
