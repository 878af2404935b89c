package dev.sonde.wire.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelMetricsTest {
    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    private static Wire.Batch drained(PendingReadings readings) throws IOException {
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        readings.drainTo(batch);
        return PackedBatch.unpacked(batch.build());
    }

    /** The rise of a metric when the file's number goes from 10 to 17. */
    private double rise(String metric, String file, String before, String after) throws IOException {
        PendingReadings readings = new PendingReadings(List.of(metric), 400_000);
        write(file, before + 10 + after);
        MetricSource source = new KernelMetrics(root, "self", tid -> null, () -> 0)
                .files().stream()
                        .filter(one -> one.metrics().contains(metric))
                        .findAny()
                        .orElseThrow();
        source.read(readings);
        write(file, before + 17 + after);
        readings.untilNanos = 100;
        source.read(readings);
        source.close();
        Wire.Batch batch = drained(readings);
        return batch.getTracks(0).getValues(0);
    }

    @ParameterizedTest
    @CsvSource({
        "'0::/app/leaf', app, cpu.max, throttled_usec, 7000",
        "'4:cpu,cpuacct:/app', cpu/app, cpu.cfs_quota_us, throttled_time, 7"
    })
    void throttlingIsReadFromEitherKindOfCgroup(String line, String group, String quota, String key, double nanos)
            throws IOException {
        write("proc/self/cgroup", line + "\n");
        write("sys/fs/cgroup/" + group + "/" + quota, "50000 100000");
        write("sys/fs/cgroup/" + group + "/leaf/" + quota, "max 100000");
        assertThat(rise(
                        "os.cgroup.throttled",
                        "sys/fs/cgroup/" + group + "/cpu.stat",
                        "nr_throttled 3\n" + key + " ",
                        "\n"))
                .isEqualTo(nanos);
    }

    @Test
    void aProcessNameMayHoldAnything() throws IOException {
        assertThat(rise(
                        "os.faults.minor",
                        "proc/self/stat",
                        "42 (a) R 1 (b) S 1 2 3 0 -1 4194560 ",
                        " 0 0 0 5 6 0 0\n"))
                .isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({"'0::/', ''", "'0::/pod/app', pod/app/", "'0::/outside/the/container', ''", "'0::/app', unified/app/"})
    void pressureIsTheCgroupsAndNotTheMachines(String line, String group) throws IOException {
        write("proc/self/cgroup", line + "\n");
        write("proc/pressure/io", "some avg10=0.00 total=5\n");
        String file = "sys/fs/cgroup/" + group + "io.pressure";

        assertThat(rise("os.pressure.io", file, "some avg10=0.00 total=", "\nfull avg10=0.00 total=1\n"))
                .isEqualTo(7000);
    }

    @Test
    void pastItsShareOfTheHeapItKeepsTheSumsAndSaysThatThreadsAreMissing() throws IOException {
        PendingReadings readings = new PendingReadings(List.of("os.cpu.time"), 400_000);
        readings.requireRoomForThreads(300);
        readings.untilNanos = 100;
        List<MetricGroup> threads = LongStream.rangeClosed(1, 300)
                .mapToObj(id -> readings.thread(id, "worker"))
                .toList();
        for (int tick = 1; tick <= 10; tick++) {
            double sum = 0;
            for (MetricGroup thread : threads) {
                sum += thread.total("os.cpu.time", 5.0 * tick);
            }
            readings.process.value("os.cpu.time", sum);
            readings.fromNanos = readings.untilNanos;
            readings.untilNanos += 100;
        }
        Wire.Batch batch = drained(readings);

        assertThat(batch.getTracksList())
                .filteredOn(track -> track.getThread() == 0)
                .flatMap(Wire.Track::getValuesList)
                .hasSize(10)
                .containsOnly(1500.0);
        assertThat(batch.getLossesMap().keySet()).singleElement().asString().contains("single threads");
        assertThatThrownBy(() -> readings.requireRoomForThreads(1000)).hasMessageContaining("only 375 threads");
    }

    @Test
    void aBusyPoolLosesNoReadingIfABatchComesWhenTheyAreCrowded() throws IOException {
        List<String> metrics = List.of("os.cpu.time", "os.runqueue.wait", "os.switches", "vm.alloc.bytes");
        PendingReadings readings = new PendingReadings(metrics, 2_000_000);
        readings.untilNanos = 100;
        List<MetricGroup> threads = LongStream.rangeClosed(1, 400)
                .mapToObj(id -> readings.thread(id, "worker"))
                .toList();
        Wire.Batch.Builder all = Wire.Batch.newBuilder();
        int batches = 0;
        for (int tick = 1; tick <= 40; tick++) {
            for (MetricGroup thread : threads) {
                for (String metric : metrics) {
                    thread.total(metric, 5.0 * tick);
                }
            }
            readings.fromNanos = readings.untilNanos;
            readings.untilNanos += 100;
            if (readings.isCrowded() || tick == 40) {
                readings.drainTo(all);
                batches++;
            }
        }

        assertThat(all.getLossesMap()).isEmpty();
        assertThat(PackedBatch.unpacked(all.build()).getTracksList())
                .flatMap(Wire.Track::getValuesList)
                .hasSize(400 * 4 * 40);
        assertThat(batches).isLessThan(10);
    }

    private void writeThread(int tid, String name, long cpuNanos) throws IOException {
        write("proc/self/task/" + tid + "/comm", name + "\n");
        write("proc/self/task/" + tid + "/schedstat", cpuNanos + " 0 1\n");
    }

    @Test
    void aThreadThatTakesAnothersPlaceCountsFromItsFirstTick() throws IOException {
        write("proc/self/stat", "1 (java) S" + " 0".repeat(16) + " 2 0\n");
        writeThread(1, "main", 100);
        writeThread(2, "leaves", 100);
        PendingReadings readings = new PendingReadings(List.of("os.cpu.time"), 400_000);
        ThreadTable threads = new KernelMetrics(root, "self", tid -> null, () -> 0).threads;
        threads.read(readings);
        Files.move(root.resolve("proc/self/task/2"), root.resolve("proc/self/task/3"));
        writeThread(1, "main", 105);
        writeThread(3, "comes", 30);
        readings.untilNanos = 100;
        threads.read(readings);

        assertThat(drained(readings).getTracksList())
                .extracting(track -> track.getThread() + " " + track.getPart() + " " + track.getValuesList())
                .containsExactlyInAnyOrder("-1 main [5.0]", "-3 comes [30.0]", "0  [35.0]");
    }

    @Test
    void aTrackIsReadBackAsProtobufWouldHaveWrittenIt() throws IOException {
        PendingReadings readings = new PendingReadings(List.of("os.cpu.time"), 400_000);
        Wire.Track.Builder expected = Wire.Track.newBuilder()
                .setMetric("os.cpu.time")
                .setThread(-70_000)
                .setPart("käse-工")
                .setStartNanos(-5);
        MetricGroup thread = readings.thread(expected.getThread(), expected.getPart());
        readings.untilNanos = expected.getStartNanos();
        for (int tick = 1; tick <= 40; tick++) {
            readings.fromNanos = readings.untilNanos;
            readings.untilNanos += 1L << tick;
            thread.value("os.cpu.time", tick / 3.0);
            expected.addLengthNanos(1L << tick).addValues(tick / 3.0);
        }

        assertThat(drained(readings).getTracksList()).containsExactly(expected.build());
    }

    @Test
    void anIdleTickIsOneEntryOfAThreadsTrack() throws IOException {
        PendingReadings readings = new PendingReadings(List.of("os.cpu.time"), 400_000);
        readings.untilNanos = 100;
        MetricGroup thread = readings.thread(1, "worker");
        for (double total : new double[] {5, 5, 5, 8}) {
            thread.total("os.cpu.time", total);
            readings.fromNanos = readings.untilNanos;
            readings.untilNanos += 100;
        }
        Wire.Batch batch = drained(readings);

        assertThat(batch.getTracks(0).getLengthNanosList()).containsExactly(100L, 200L, 100L);
        assertThat(batch.getTracks(0).getValuesList()).containsExactly(5.0, 0.0, 3.0);
    }
}
