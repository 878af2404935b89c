package dev.sonde.profile.jfr;

import static dev.sonde.profile.jfr.SyntheticChunk.ALLOCATION;
import static dev.sonde.profile.jfr.SyntheticChunk.CPU_TIME;
import static dev.sonde.profile.jfr.SyntheticChunk.JDK_SETTING;
import static dev.sonde.profile.jfr.SyntheticChunk.LOCK;
import static dev.sonde.profile.jfr.SyntheticChunk.LOST;
import static dev.sonde.profile.jfr.SyntheticChunk.NEW_TLAB;
import static dev.sonde.profile.jfr.SyntheticChunk.SETTING;
import static dev.sonde.profile.jfr.SyntheticChunk.THREAD;
import static dev.sonde.profile.jfr.SyntheticChunk.THREAD_BYTES;
import static dev.sonde.profile.jfr.SyntheticChunk.THREAD_SAMPLE;
import static dev.sonde.profile.jfr.SyntheticChunk.THREAD_START;
import static dev.sonde.profile.jfr.SyntheticChunk.WALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Loaded;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test plays a sampler over a known truth, and reads the truth back. */
class WeightsTest {
    private static SyntheticChunk async(String... namesAndValues) {
        SyntheticChunk chunk = new SyntheticChunk("a").inMicroseconds();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            chunk.event(SETTING, namesAndValues[i], namesAndValues[i + 1]);
        }
        return chunk;
    }

    private static SyntheticChunk jdk() {
        return new SyntheticChunk("a").inMicroseconds().byJdk();
    }

    private static List<Double> values(Event event, SyntheticChunk... chunks) {
        byte[][] parts = List.of(chunks).stream().map(SyntheticChunk::bytes).toArray(byte[][]::new);
        return Loaded.from(parts).of(event).stream().map(Sample::value).toList();
    }

    @Test
    void briefWaitsThatWereSampledAddUpToTheTimeWaited() {
        SyntheticChunk chunk = async("version", "4.6", "lock", "1000000");
        Random random = new Random(1);
        long waited = 0;
        for (int i = 0; i < 20_000; i++) {
            long micros = i % 200 == 0 ? 5000 : 1 + random.nextInt(100);
            if ((waited + micros) / 1000 > waited / 1000) {
                chunk.event(LOCK, micros);
            }
            waited += micros;
        }
        assertThat(Loaded.from(chunk.bytes()).total(Event.LOCK)).isCloseTo(1e3 * waited, withinPercentage(1));
    }

    @Test
    void aThresholdIsNoIntervalAndIsNamed() {
        for (SyntheticChunk chunk : List.of(
                async("version", "3.0", "lock", "20000000"), jdk().event(JDK_SETTING, LOCK, "threshold", "20 ms"))) {
            Loaded profile = Loaded.from(chunk.event(LOCK, 21_000).bytes());
            assertThat(profile.total(Event.LOCK)).isEqualTo(21e6);
            assertThat(profile.info().warnings()).singleElement().asString().contains("shorter than 20 ms");
        }
    }

    @Test
    void aTracedBufferStandsForTheIntervalAtLeast() {
        SyntheticChunk chunk =
                async("alloc", "524288").event(NEW_TLAB, 16, 4096).event(NEW_TLAB, 16, 2_000_000);
        assertThat(values(Event.ALLOC, chunk)).containsExactly(524_288.0, 2e6);
    }

    @ParameterizedTest
    @CsvSource({"cycles,1000000", "cache-misses,1000", "r4d2,1000", "context-switches,2", "page-faults,1"})
    void aCounterWithoutAnIntervalHasItsOwnDefault(String counter, double interval) {
        assertThat(values(
                        new Event(counter, "count"),
                        async("event", counter, "interval", "0").samples(1)))
                .containsExactly(interval);
    }

    /** Three seconds of CPU time, by a thread that a tick finds running with the given chance. */
    private static Loaded timed(String engine, long intervalMicros, int ticksPerSecond, double running) {
        SyntheticChunk chunk = async("engine", engine, "interval", String.valueOf(1000 * intervalMicros));
        Random random = new Random(1);
        double tick = 1e6 / ticksPerSecond;
        double cpu = 0;
        double due = (double) intervalMicros;
        for (int i = 1; cpu < 3e6; i++) {
            cpu += tick * running;
            if (random.nextDouble() < running && cpu >= due) {
                int late = random.nextInt(random.nextInt(10) == 0 ? 900 : 30);
                chunk.event(THREAD_SAMPLE, Math.round(i * tick) + late, 1);
                due = (Math.floor(cpu / (double) intervalMicros) + 1) * (double) intervalMicros;
            }
        }
        return Loaded.from(chunk.bytes());
    }

    @ParameterizedTest
    @CsvSource({
        "ctimer,1000,250", "ctimer,2000,100", "ctimer,4000,100", "ctimer,3000,250", "ctimer,1000,300",
        "ctimer,100,1000", "ctimer,1500,1000", "ctimer,5000,250", "ctimer,10000,300", "itimer,1000,250"
    })
    void aTimersSampleStandsForATickAtLeast(String engine, long intervalMicros, int ticksPerSecond) {
        assertThat(timed(engine, intervalMicros, ticksPerSecond, 1).total(Event.CPU))
                .isCloseTo(3e9, withinPercentage(1));
    }

    @Test
    void whatATimerMayHaveMissedIsSaid() {
        Loaded bursts = timed("ctimer", 4000, 250, 0.1);
        assertThat(bursts.total(Event.CPU)).isBetween(0.6 * 3e9, 0.75 * 3e9);
        assertThat(bursts.info().warnings()).singleElement().asString().contains("short bursts");
        assertThat(timed("ctimer", 10_000, 250, 0.1).info().warnings()).isEmpty();
        assertThat(timed("ctimer", 1000, 250, 1).info().warnings()).isEmpty();

        SyntheticChunk few = async("engine", "ctimer", "interval", "1000000").samples(2);
        assertThat(Loaded.from(few.bytes()).info().warnings())
                .singleElement()
                .asString()
                .contains("times may be too low");
    }

    @ParameterizedTest
    @CsvSource({"1,4000,0", "4,4000,1", "4,12000,0"})
    void anItimerThatFiresInEveryTickForSeveralThreadsIsNamed(int threads, int gapMicros, int warnings) {
        SyntheticChunk chunk = async("event", "itimer", "interval", "10000000");
        for (int i = 0; i * gapMicros < 1_000_000; i++) {
            chunk.event(THREAD_SAMPLE, i * gapMicros, i % threads);
        }
        assertThat(Loaded.from(chunk.bytes()).info().warnings()).hasSize(warnings);
    }

    @Test
    void perfEventsKnowNoTick() {
        assertThat(timed("perf_events", 1000, 250, 1).of(Event.CPU)).allMatch(sample -> sample.value() == 1e6);
    }

    @Test
    void anotherToolsWallSamplerThatFellBehindIsNamed() {
        for (int micros : List.of(2000, 3000)) {
            SyntheticChunk chunk = async("wall", "2000000");
            for (int i = 0; i < 100; i++) {
                chunk.event(WALL, i * micros, 1);
            }
            assertThat(Loaded.from(chunk.bytes()).info().warnings()).hasSize(micros == 2000 ? 0 : 1);
        }
    }

    @Test
    void theJdksPeriodIsCutToMillisecondsAndItsFigureIsExplained() {
        Loaded profile = Loaded.from(jdk().event(JDK_SETTING, THREAD_SAMPLE, "period", "2500000 ns")
                .event(THREAD_SAMPLE, 0, 1)
                .bytes());
        assertThat(profile.total(Event.CPU)).isEqualTo(2e6);
        assertThat(profile.info().warnings()).singleElement().asString().contains("running or waiting for a processor");
    }

    @ParameterizedTest
    @CsvSource({"1100,1", "10150,10", "20150,20", "500000,20"})
    void aPeriodThatIsNotStatedIsNoLongerThanTheSpacing(int gapMicros, int millis) {
        SyntheticChunk chunk = jdk();
        for (int i = 0; i < 50; i++) {
            chunk.event(THREAD_SAMPLE, i * gapMicros, 1).event(THREAD_SAMPLE, i * gapMicros + 20, 2);
        }
        Loaded profile = Loaded.from(chunk.bytes());
        assertThat(profile.total(Event.CPU)).isEqualTo(100 * 1e6 * millis);
        assertThat(profile.info().warnings()).anyMatch(warning -> warning.contains(millis + " ms is assumed"));
    }

    @Test
    void lostSamplesCount() {
        Loaded profile = Loaded.from(
                jdk().event(LOST, 30).event(CPU_TIME, 4000).bytes(),
                jdk().event(LOST, 5).event(THREAD_SAMPLE, 0, 1).bytes());
        assertThat(profile.samples())
                .extracting(Loaded::names, Sample::count, Sample::value)
                .containsExactly(
                        tuple(List.of("[lost]"), 30L, 120e6),
                        tuple(List.of(), 1L, 4e6),
                        tuple(List.of("[lost]"), 5L, 20e6));
        assertThat(profile.info().warnings()).singleElement().asString().contains("lost 35 CPU samples");
    }

    @Test
    void aThreadsPastIsTakenFromItsFirstAllocationOnly() {
        SyntheticChunk first = jdk().event(ALLOCATION, 9, 1, 40)
                .event(ALLOCATION, 5, 1, 10_070)
                .event(THREAD_BYTES, 1, 1, 10_000)
                .event(ALLOCATION, 6, 2, 500)
                .event(THREAD_BYTES, 99, 1, 10_110)
                .event(THREAD_BYTES, 99, 2, 500);
        SyntheticChunk next =
                jdk().secondsLater(1).event(THREAD_BYTES, 1, 1, 10_110).event(ALLOCATION, 5, 1, 20_000);
        SyntheticChunk anotherRecording = jdk().secondsLater(60)
                .event(THREAD_BYTES, 1, 1, 900_000)
                .event(ALLOCATION, 5, 1, 870_000)
                .event(ALLOCATION, 6, 1, 30);
        assertThat(values(Event.ALLOC, first, next, anotherRecording))
                .containsExactly(40.0, 70.0, 500.0, 20_000.0, 30.0, 30.0);
    }

    @Test
    void anUnknownPastIsBoundedByTheOtherSamplesOrLeftOut() {
        SyntheticChunk chunk = jdk().event(ALLOCATION, 5, 1, 10_000)
                .event(ALLOCATION, 6, 1, 40)
                .event(THREAD_START, 2)
                .event(ALLOCATION, 7, 2, 500);
        assertThat(values(Event.ALLOC, chunk)).containsExactly(40.0, 40.0, 500.0);

        Loaded alone = Loaded.from(jdk().event(ALLOCATION, 5, 1, 10_000).bytes());
        assertThat(alone.total(Event.ALLOC)).isZero();
        assertThat(alone.info().warnings()).singleElement().asString().contains("jdk.ThreadAllocationStatistics");
    }

    @Test
    void aVirtualThreadIsNotChargedItsCarriersPast() {
        SyntheticChunk chunk = jdk().pool(THREAD, 3, 1, "ForkJoinPool-1-worker-1", 0, 2, "v", 1, 3, "w", 1)
                .event(THREAD_BYTES, 1, 1, 10_000)
                .event(ALLOCATION, 5, 2, 10_070)
                .event(ALLOCATION, 6, 3, 20_000);
        assertThat(values(Event.ALLOC, chunk)).containsExactly(70.0, 20_000.0);
    }
}
