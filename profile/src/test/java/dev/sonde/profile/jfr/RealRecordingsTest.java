package dev.sonde.profile.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Loaded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealRecordingsTest {
    private static final String COMPUTE = Workload.class.getName() + ".compute";

    @TempDir
    Path folder;

    private Path record(String jdk, String sampler) throws Exception {
        Path file = folder.resolve(sampler + ".jfr");
        ChildJvm.run(
                jdk, folder, "-Xmx64m", "-Ddb.password=hunter2", Workload.class.getName(), file.toString(), sampler);
        return file;
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void agreesWithTheJdksOwnReader(int version) throws Exception {
        String jdk = Runtime.version().feature() == version ? ChildJvm.THIS_JDK : System.getenv("SONDE_JDK" + version);
        assumeTrue(jdk != null, "Set SONDE_JDK" + version + " to the home of a JDK " + version + ".");
        Path file = record(jdk, "flight-recorder");
        Loaded profile = Loaded.from(file);
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);

        boolean cpuTime = version == 25 && System.getProperty("os.name").equals("Linux");
        List<RecordedEvent> cpu = ofType(events, cpuTime ? "jdk.CPUTimeSample" : "jdk.ExecutionSample");
        List<Sample> kept = profile.of(Event.CPU).stream()
                .filter(sample -> !Loaded.names(sample).equals(List.of("[lost]")))
                .toList();
        assertThat(kept)
                .anyMatch(sample -> Loaded.names(sample).contains(COMPUTE))
                .map(RealRecordingsTest::places)
                .containsExactlyInAnyOrderElementsOf(
                        cpu.stream().map(RealRecordingsTest::places).toList());
        double cpuNanos = cpu.stream()
                .mapToDouble(event ->
                        cpuTime ? (double) event.getDuration("samplingPeriod").toNanos() : 10e6)
                .sum();
        assertThat(kept.stream().mapToDouble(Sample::value).sum()).isCloseTo(cpuNanos, withinPercentage(0.01));
        assertThat(profile.total(Event.ALLOC))
                .isPositive()
                .isLessThanOrEqualTo(ofType(events, "jdk.ObjectAllocationSample").stream()
                        .mapToDouble(event -> (double) event.getLong("weight"))
                        .sum());
        // Only a thread's first sample may weigh less than the JDK wrote.
        assertThat(profile.of(Event.ALLOC))
                .map(Sample::value)
                .containsAll(ofType(events, "jdk.ObjectAllocationSample").stream()
                        .filter(event -> event.getThread().getJavaName().equals("main"))
                        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                        .skip(1)
                        .map(event -> (double) event.getLong("weight"))
                        .toList());
        assertThat(profile.of(Event.LOCK)).map(Sample::thread).contains("blocked", "parked");
        assertThat(profile.of(Event.LOCK))
                .noneMatch(sample -> Loaded.names(sample).contains("java.util.concurrent.CountDownLatch.await"));
        assertThat(profile.info().environment().get(ProfileInfo.JDK)).startsWith(String.valueOf(version));
        assertThat(profile.info().environment()).containsEntry(ProfileInfo.JVM_FLAGS, "-Xmx64m -Ddb.password=***");
        assertThat(profile.info().warnings())
                .anyMatch(warning -> warning.contains("were cut at 64 frames"))
                .filteredOn(warning -> !warning.contains("[lost]") && !warning.contains("[truncated]"))
                .hasSize(cpuTime ? 0 : 1)
                .allMatch(warning -> warning.contains("running or waiting for a processor"));
    }

    @Test
    void readsAsyncProfilerAloneAndJoinedWithTheJdk() throws Exception {
        Path async = record(ChildJvm.THIS_JDK, "async-profiler");
        Loaded profile = Loaded.from(async);
        assertThat(profile.info().events()).containsExactly(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK);
        assertThat(profile.of(Event.CPU)).allMatch(sample -> sample.value() == 12e6);
        assertThat(profile.of(Event.WALL))
                .allMatch(sample -> sample.value() == 5e6 * (double) sample.count())
                .anyMatch(sample -> sample.count() > 1 && sample.spanNanos() > 0);
        assertThat(profile.of(Event.CPU))
                .filteredOn(sample -> Loaded.names(sample).contains(COMPUTE))
                .isNotEmpty()
                .allMatch(sample ->
                        sample.useCase().equals("checkout") && sample.thread().equals("main"));
        // Its arrays are as large as the interval, where the sampler's own weights are furthest off.
        assertThat(profile.of(Event.ALLOC).stream()
                        .filter(sample -> Loaded.names(sample).contains(COMPUTE))
                        .mapToDouble(Sample::value)
                        .sum())
                .isCloseTo(3000.0 * 8192 * Long.BYTES, withinPercentage(15));

        Path jdk = record(ChildJvm.THIS_JDK, "flight-recorder");
        List<Sample> apart = Stream.of(async, jdk, async)
                .flatMap(file -> Loaded.from(file).samples().stream())
                .toList();
        List<Sample> joined = Loaded.from(Files.readAllBytes(async), Files.readAllBytes(jdk), Files.readAllBytes(async))
                .samples();
        assertThat(joined)
                .map(Sample::stack)
                .isEqualTo(apart.stream().map(Sample::stack).toList());
        assertThat(joined)
                .map(Sample::value)
                .isEqualTo(apart.stream().map(Sample::value).toList());
    }

    private static List<RecordedEvent> ofType(List<RecordedEvent> events, String type) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .toList();
    }

    private static List<String> places(Sample sample) {
        return sample.stack().frames().stream()
                .map(frame -> frame.method() + ":" + frame.line())
                .toList();
    }

    private static List<String> places(RecordedEvent event) {
        List<RecordedFrame> frames = event.getStackTrace() == null
                ? List.of()
                : event.getStackTrace().getFrames();
        Stream<String> places = frames.stream()
                .map(frame -> Method.ofJava(
                                frame.getMethod().getType().getName(),
                                frame.getMethod().getName(),
                                frame.getMethod().getDescriptor())
                        + ":" + Math.max(0, frame.getLineNumber()));
        boolean cut = !frames.isEmpty() && event.getStackTrace().isTruncated();
        return Stream.concat(places, cut ? Stream.of(Method.ofNative("[truncated]") + ":0") : Stream.empty())
                .toList();
    }
}
