package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.examples.Loopback;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The garbage collector's metrics agree with the JVM's own log. */
class GcMetricsIT {
    private static final Pattern PAUSE = Pattern.compile("GC\\((\\d+)\\).* Pause .* ([\\d.]+)ms");

    @ParameterizedTest
    @CsvSource({"17, G1, +", "25, G1, -", "17, Parallel, +", "25, Z, +"})
    void collectionsAndPausesAreThoseOfTheLog(int jdk, String collector, String perfData, @TempDir Path folder)
            throws Exception {
        int port = Loopback.freePort();
        Path log = folder.resolve("gc.log");
        Path file = folder.resolve("run.sonde");
        List<String> arguments = new ArrayList<>(List.of("record", "--out", file.toString(), "--"));
        arguments.addAll(StrainedHost.command(
                jdk,
                port,
                folder,
                List.of(
                        "-XX:-UseSerialGC",
                        "-XX:+Use" + collector + "GC",
                        "-XX:" + perfData + "UsePerfData",
                        // So that starting the agent brings no collection.
                        "-Xms1g",
                        "-Xmn768m",
                        "-Xmx1g",
                        "-Xlog:gc,gc+phases:" + log)));
        try (Child sonde = Sonde.start(arguments)) {
            sonde.awaitPort(port);
            try (StrainedHost host = new StrainedHost(port)) {
                for (int i = 0; i < 20; i++) {
                    host.get("/collect");
                }
                host.get("/exit");
            }
            sonde.finish().expectExit(0);
        }

        List<MatchResult> pauses =
                PAUSE.matcher(Files.readString(log)).results().toList();
        long collections =
                pauses.stream().map(pause -> pause.group(1)).distinct().count();
        double millis = pauses.stream()
                .mapToDouble(pause -> Double.parseDouble(pause.group(2)))
                .sum();
        Map<String, Double> sums = sums(file);
        assertThat(collections).isGreaterThanOrEqualTo(20);
        assertThat(sums.get("vm.gc.count")).isEqualTo((double) collections);
        // The log and the counters start their clocks at different points of a pause, and the thread may be preempted.
        assertThat(sums.get("vm.gc.pause") / 1e6).isPositive().isCloseTo(millis, within(millis / 4 + 30));
    }

    private static Map<String, Double> sums(Path file) {
        Map<String, Double> sums = new HashMap<>();
        Profiles.read(file, new ProfileSink() {
            @Override
            public void sample(Sample sample) {}

            @Override
            public void readings(Readings readings) {
                readings.values().forEach(value -> sums.merge(readings.metric(), value, Double::sum));
            }
        });
        return sums;
    }
}
