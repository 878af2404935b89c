package dev.sonde.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sonde.profile.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Profiles from other projects, against the totals that other tools counted in them. */
class SharedSamplesTest {
    private static final Path SAMPLES = Path.of("../../shared/samples");
    private static final Pattern TOTAL = Pattern.compile("([\\w./]+)(?:\\[dflt])?=(\\d+)");

    /** How the one warning begins that a file's sampler calls for. The other files have none. */
    private static final Map<String, String> WARNINGS = Map.of(
            "jfr/jdk17-alloc-sample.jfr.gz", "Flight Recorder's cpu figures",
            "jfr/async-jfrsync-3chunks.jfr.gz", "Some threads have fewer wall samples");

    @TestFactory
    Stream<DynamicTest> everyProfileGivesItsTotals() throws IOException {
        assumeTrue(Files.isDirectory(SAMPLES), "There is no folder " + SAMPLES + " with sample profiles.");
        return Files.readAllLines(SAMPLES.resolve("SOURCES.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[0].matches("(jfr|pprof|collapsed|perf-script)/.*"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> check(row[0], row[5])));
    }

    private static void check(String name, String expected) {
        Map<String, Long> totals = new HashMap<>();
        TOTAL.matcher(expected).results().forEach(total -> totals.put(total.group(1), Long.valueOf(total.group(2))));
        Loaded profile = Loaded.from(SAMPLES.resolve(name));
        assertThat(name).startsWith(profile.info().format());
        assertThat(profile.info().warnings())
                .hasSize(WARNINGS.containsKey(name) ? 1 : 0)
                .allMatch(warning -> warning.startsWith(WARNINGS.get(name)));
        switch (profile.info().format()) {
            case "jfr" -> {
                assertThat(profile.of(Event.CPU).size() + profile.of(Event.WALL).size())
                        .isEqualTo(sum(totals, "jdk.ExecutionSample|profiler.WallClockSample"));
                assertThat(profile.of(Event.ALLOC)).hasSize(sum(totals, "jdk.ObjectAllocation.*"));
                assertThat(profile.of(Event.LOCK)).hasSize(sum(totals, "jdk.JavaMonitorEnter"));
                assertThat(profile.info().environment()).containsKey("jdk");
                assertThat(profile.samples())
                        .noneMatch(sample -> Loaded.names(sample).contains("[unknown]"));
            }
            case "pprof" -> {
                Map<String, Long> found = new HashMap<>();
                profile.info()
                        .events()
                        .forEach(event -> found.put(event.name() + "/" + event.unit(), (long) profile.total(event)));
                totals.remove("records");
                assertThat(found).isEqualTo(totals);
            }
            case "collapsed" -> {
                assertThat(profile.samples()).hasSize(sum(totals, "lines"));
                assertThat(profile.total(Event.SAMPLES)).isEqualTo(sum(totals, "total"));
            }
            default -> assertThat(profile.of(Event.CPU)).hasSize(sum(totals, "samples"));
        }
    }

    private static int sum(Map<String, Long> totals, String keys) {
        return totals.entrySet().stream()
                .filter(total -> total.getKey().matches(keys))
                .mapToInt(total -> total.getValue().intValue())
                .sum();
    }
}
