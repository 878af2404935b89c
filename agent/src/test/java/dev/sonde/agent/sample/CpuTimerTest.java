package dev.sonde.agent.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CpuTimerTest {
    private static final int TICKS = 400_000;

    @TempDir
    Path proc;

    @ParameterizedTest
    @ValueSource(ints = {100, 250, 300, 1000})
    void samplesAddUpToTheCpuTimeAtAnyInterval(int ticksPerSecond) {
        long tick = 1_000_000_000 / ticksPerSecond;
        for (long micros : List.of(100L, 1000L, 2000L, 4000L, 5000L, 7300L, 10_000L, 14_142L, 50_000L)) {
            for (double running : List.of(1.0, 0.5, 0.1)) {
                for (long knownTick : List.of(tick, 0L)) {
                    assertThat(read(CpuTimer.of(1000 * micros, knownTick), tick, running))
                            .as("%d us, running %s, tick %d", micros, running, knownTick)
                            .isCloseTo((double) (TICKS * tick) * running, withinPercentage(10));
                }
            }
        }
    }

    /** Plays the kernel for a thread that runs for this share of the time, in short bursts. */
    private static double read(CpuTimer timer, long tick, double running) {
        Random random = new Random(1);
        long due = timer.intervalNanos();
        long samples = 0;
        for (int i = 1; i <= TICKS; i++) {
            long cpu = (long) ((double) (i * tick) * running);
            if (random.nextDouble() < running && cpu >= due) {
                samples++;
                due = (cpu / timer.intervalNanos() + 1) * timer.intervalNanos();
            }
        }
        return (double) (samples * timer.sampleNanos());
    }

    /** The first count and time were read together from a kernel with 250 ticks a second. */
    @Test
    void theTickFollowsFromTheCountOfTicks() throws IOException {
        Files.writeString(proc.resolve("schedstat"), "version 15\ntimestamp 4295179952\ncpu0 0 0\n");
        assertThat(KernelTick.nanos(proc, 1_150_779_285_114L)).isEqualTo(4_000_000);
        assertThat(KernelTick.nanos(proc, 2_426_600_000_000L)).isEqualTo(10_000_000);
        assertThat(KernelTick.nanos(proc, 9_000_000_000_000L)).isZero();

        Files.writeString(proc.resolve("schedstat"), "timestamp 4294967296\n");
        assertThat(KernelTick.nanos(proc, 300_000_000_000L)).isZero();
    }

    @Test
    void orFromTheKernelsConfiguration() throws IOException {
        assertThat(KernelTick.nanos(proc, 0)).isZero();
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(proc.resolve("config.gz")))) {
            out.write("CONFIG_HZ_300=y\nCONFIG_HZ=300\n".getBytes(UTF_8));
        }
        assertThat(KernelTick.nanos(proc, 0)).isEqualTo(3_333_333);
    }
}
